// Every thread of the first block clears the same carry before it reads it.
#include <cstdio>
#include <cstdlib>

static void need(cudaError_t status) {
    if (status == cudaSuccess) return;
    std::fprintf(stderr, "CUDA: %s\n", cudaGetErrorString(status));
    std::exit(2);
}

__global__ void addCarry(int *carries, int *sums) {
    if (blockIdx.x == 0) carries[blockIdx.x] = 0;
    sums[blockIdx.x * blockDim.x + threadIdx.x] = carries[blockIdx.x] + threadIdx.x;
}

int main() {
    int *carries, *sums;
    need(cudaMalloc(&carries, 4 * sizeof(int)));
    need(cudaMalloc(&sums, 4 * 64 * sizeof(int)));
    need(cudaMemset(carries, 1, 4 * sizeof(int)));
    addCarry<<<4, 64>>>(carries, sums);
    need(cudaGetLastError());
    need(cudaFree(carries));
    need(cudaFree(sums));
}
