// Sums the cells of square patches. Another file launches it, with a thread for each cell.
#include <cuda_runtime.h>

template <int Side>
__global__ void sumPatch(const float *cells, float *sums) {
    __shared__ float patch[Side * Side];
    const int cell = threadIdx.y * Side + threadIdx.x;
    patch[cell] = cells[(blockIdx.x * blockDim.y + threadIdx.y) * blockDim.x + threadIdx.x];
    __syncthreads();
    if (cell != 0) return;
    float sum = 0;
    for (int k = 0; k < Side * Side; ++k) sum += patch[k];
    sums[blockIdx.x] = sum;
}

template __global__ void sumPatch<2>(const float *, float *);
