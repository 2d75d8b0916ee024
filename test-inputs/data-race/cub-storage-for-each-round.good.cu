// Each round of the loop has a storage of its own.
// flags: --checks=-status
#include <cub/block/block_reduce.cuh>

__global__ void sumChannels(const float *values, float *sums) {
    using Reduce = cub::BlockReduce<float, 128>;
    __shared__ Reduce::TempStorage storage[3];
    for (int c = 0; c < 3; ++c) {
        const float sum = Reduce(storage[c]).Sum(values[c * 128 + threadIdx.x]);
        if (threadIdx.x == 0) sums[c] = sum;
    }
}

void channelSums(const float *values, float *sums) { sumChannels<<<1, 128>>>(values, sums); }
