// Averages neighbours, and takes them from its output by a slip of the pen.
#include <cstdio>
#include <cstdlib>

static void need(cudaError_t status) {
    if (status == cudaSuccess) return;
    std::fprintf(stderr, "CUDA: %s\n", cudaGetErrorString(status));
    std::exit(2);
}

__global__ void smooth(const float *rough, float *even, int count) {
    const int i = blockIdx.x * blockDim.x + threadIdx.x;
    if (i > 0 && i + 1 < count) even[i] = (even[i - 1] + even[i + 1]) / 2;  // expect: data-race error
}

int main() {
    const int count = 512;
    float *rough, *even;
    need(cudaMalloc(&rough, count * sizeof(float)));
    need(cudaMalloc(&even, count * sizeof(float)));
    need(cudaMemset(rough, 0, count * sizeof(float)));
    smooth<<<count / 128, 128>>>(rough, even, count);
    need(cudaGetLastError());
    need(cudaFree(rough));
    need(cudaFree(even));
}
