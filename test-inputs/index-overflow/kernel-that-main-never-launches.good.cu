// Clears a buffer with cudaMemset. The kernel that could do it is never launched.
#include <cstdio>
#include <cstdlib>

static void need(cudaError_t status) {
    if (status == cudaSuccess) return;
    std::fprintf(stderr, "CUDA: %s\n", cudaGetErrorString(status));
    std::exit(2);
}

__global__ void clear(float *values, size_t count) {
    const int i = blockIdx.x * blockDim.x + threadIdx.x;
    if (i < count) values[i] = 0;
}

int main() {
    const size_t count = 1000;
    float *values;
    need(cudaMalloc(&values, count * sizeof(float)));
    need(cudaMemset(values, 0, count * sizeof(float)));
    need(cudaFree(values));
}
