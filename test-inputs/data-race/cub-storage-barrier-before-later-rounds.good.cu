// Every round but the first waits before it uses the storage, or every round but the last after it.
// flags: --checks=-status
#include <cub/block/block_reduce.cuh>

using Reduce = cub::BlockReduce<float, 128>;

__global__ void waitBefore(const float *values, float *sums, int rows) {
    __shared__ Reduce::TempStorage storage;
    for (int row = 0; row < rows; ++row) {
        if (row > 0) __syncthreads();
        const float sum = Reduce(storage).Sum(values[row * 128 + threadIdx.x]);
        if (threadIdx.x == 0) sums[row] = sum;
    }
}

__global__ void waitAfter(const float *values, float *sums, int rows) {
    __shared__ Reduce::TempStorage storage;
    for (int row = 0; row < rows; ++row) {
        const float sum = Reduce(storage).Sum(values[row * 128 + threadIdx.x]);
        if (threadIdx.x == 0) sums[row] = sum;
        if (row + 1 < rows) __syncthreads();
    }
}

void rowSums(const float *values, float *sums, int rows) {
    waitBefore<<<1, 128>>>(values, sums, rows);
    waitAfter<<<1, 128>>>(values, sums, rows);
}
