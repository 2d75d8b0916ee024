// Spreads its blocks over two axes, and only prints the second.
#include <cstdio>
#include <cstdlib>

static void need(cudaError_t status) {
    if (status == cudaSuccess) return;
    std::fprintf(stderr, "CUDA: %s\n", cudaGetErrorString(status));
    std::exit(2);
}

__global__ void number(int *labels, int count) {
    if (threadIdx.x == 0) printf("block (%d, %d)\n", blockIdx.x, blockIdx.y);
    const int i = blockIdx.x * blockDim.x + threadIdx.x;
    if (i < count) labels[i] = i;
}

int main() {
    const int count = 384;
    int *labels;
    need(cudaMalloc(&labels, count * sizeof(int)));
    number<<<dim3(3, 2), 64>>>(labels, count);  // expect: launch-coverage error
    need(cudaGetLastError());
    need(cudaDeviceSynchronize());
    need(cudaFree(labels));
}
