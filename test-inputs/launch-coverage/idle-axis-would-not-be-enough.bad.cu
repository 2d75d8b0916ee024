// Has a second axis that it never reads, and too few threads even with those.
#include <cstdio>
#include <cstdlib>

static void need(cudaError_t status) {
    if (status == cudaSuccess) return;
    std::fprintf(stderr, "CUDA: %s\n", cudaGetErrorString(status));
    std::exit(2);
}

__global__ void number(int *labels, int count) {
    const int i = blockIdx.x * blockDim.x + threadIdx.x;
    if (i < count) labels[i] = i;
}

int main() {
    const int count = 1000;
    int *labels;
    need(cudaMalloc(&labels, count * sizeof(int)));
    number<<<dim3(3, 2), 64>>>(labels, count);  // expect: launch-coverage error
    need(cudaGetLastError());
    need(cudaFree(labels));
}
