// Each round of the loop reduces a row in the storage of the round before.
// flags: --checks=-status
#include <cub/block/block_reduce.cuh>

__global__ void sumRows(const float *values, float *sums, int rows) {
    using Reduce = cub::BlockReduce<float, 128>;
    __shared__ Reduce::TempStorage storage;
    for (int row = 0; row < rows; ++row) {
        const float sum = Reduce(storage).Sum(values[row * 128 + threadIdx.x]);  // expect: data-race
        if (threadIdx.x == 0) sums[row] = sum;
    }
}

void rowSums(const float *values, float *sums, int rows) { sumRows<<<1, 128>>>(values, sums, rows); }
