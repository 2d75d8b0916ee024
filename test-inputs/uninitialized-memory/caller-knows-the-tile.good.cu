// A library function whose callers give the block that its tile is made for.
#include <cstdio>
#include <cstdlib>

static void need(cudaError_t status) {
    if (status == cudaSuccess) return;
    std::fprintf(stderr, "CUDA: %s\n", cudaGetErrorString(status));
    std::exit(2);
}

__global__ void sumRow(const float *rows, float *sums) {
    __shared__ float part[128];
    part[threadIdx.x] = rows[blockIdx.x * 128 + threadIdx.x];
    __syncthreads();
    for (int half = 64; half > 0; half /= 2) {
        if (threadIdx.x < half) part[threadIdx.x] += part[threadIdx.x + half];
        __syncthreads();
    }
    if (threadIdx.x == 0) sums[blockIdx.x] = part[0];
}

void sumRows(const float *rows, float *sums, int blocks, int threads) {
    sumRow<<<blocks, threads>>>(rows, sums);
    need(cudaGetLastError());
}
