// Turns pairs into two rows of a tile, and puts the second beside the first.
#include <cstdio>
#include <cstdlib>

static void need(cudaError_t status) {
    if (status == cudaSuccess) return;
    std::fprintf(stderr, "CUDA: %s\n", cudaGetErrorString(status));
    std::exit(2);
}

__global__ void splitPairs(const float2 *pairs, float *rows) {
    __shared__ float tile[2 * 64];
    const float2 pair = pairs[threadIdx.x];
    tile[threadIdx.x] = pair.x;
    tile[threadIdx.x + 1] = pair.y;  // expect: data-race error
    __syncthreads();
    rows[threadIdx.x] = tile[threadIdx.x];
    rows[threadIdx.x + 64] = tile[threadIdx.x + 64];
}

int main() {
    float2 *pairs;
    float *rows;
    need(cudaMalloc(&pairs, 64 * sizeof(float2)));
    need(cudaMalloc(&rows, 128 * sizeof(float)));
    need(cudaMemset(pairs, 0, 64 * sizeof(float2)));
    splitPairs<<<1, 64>>>(pairs, rows);
    need(cudaGetLastError());
    need(cudaFree(pairs));
    need(cudaFree(rows));
}
