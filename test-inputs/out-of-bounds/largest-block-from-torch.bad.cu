// The block is as large as the GPU allows, and the tile has 256 cells.
// flags: --checks=-status
#include <ATen/cuda/CUDAContext.h>
#include <c10/cuda/CUDAGuard.h>
#include <torch/types.h>

__global__ void mirror(float *row) {
    __shared__ float tile[256];
    tile[threadIdx.x] = row[threadIdx.x];  // expect: out-of-bounds
    __syncthreads();
    row[threadIdx.x] = tile[blockDim.x - 1 - threadIdx.x];
}

void mirrorRow(float *row) {
    const int threads = at::cuda::getCurrentDeviceProperties()->maxThreadsPerBlock;
    mirror<<<1, threads, 0, at::cuda::getCurrentCUDAStream()>>>(row);
}
