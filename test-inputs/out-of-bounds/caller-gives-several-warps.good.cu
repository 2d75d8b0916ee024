// A library function that folds two warps into one. Its callers give at least two.
#include <cstdio>
#include <cstdlib>

static void need(cudaError_t status) {
    if (status == cudaSuccess) return;
    std::fprintf(stderr, "CUDA: %s\n", cudaGetErrorString(status));
    std::exit(2);
}

__global__ void foldWarps(const float *values, float *folded) {
    extern __shared__ float kept[];
    kept[threadIdx.x] = values[blockIdx.x * blockDim.x + threadIdx.x];
    __syncthreads();
    if (threadIdx.x < 32) folded[blockIdx.x * 32 + threadIdx.x] = kept[threadIdx.x] + kept[threadIdx.x + 32];
}

void fold(const float *values, float *folded, int blocks, int threads) {
    foldWarps<<<blocks, threads, threads * sizeof(float)>>>(values, folded);
    need(cudaGetLastError());
}
