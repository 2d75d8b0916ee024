// The grid has a block for each row, so the loop over rows has one round.
// flags: --checks=-status
#include <cub/block/block_reduce.cuh>

__global__ void sumRows(const float *values, float *sums, int rows) {
    using Reduce = cub::BlockReduce<float, 128>;
    __shared__ Reduce::TempStorage storage;
    for (int row = blockIdx.x; row < rows; row += gridDim.x) {
        const float sum = Reduce(storage).Sum(values[row * 128 + threadIdx.x]);
        if (threadIdx.x == 0) sums[row] = sum;
    }
}

void rowSums(const float *values, float *sums, int rows) { sumRows<<<rows, 128>>>(values, sums, rows); }
