// Only the first of three slices of the shared sums is cleared.
// flags: --checks=-status
__global__ void sumChannels(const float *pixels, float *sums, int rows) {
    __shared__ float partial[3 * 64];
    partial[threadIdx.x] = 0.0f;
    for (int row = 0; row < rows; ++row)
        for (int c = 0; c < 3; ++c)
            partial[c * 64 + threadIdx.x] += pixels[(row * 3 + c) * 64 + threadIdx.x];  // expect: uninitialized-memory
    for (int c = 0; c < 3; ++c) sums[c * 64 + threadIdx.x] = partial[c * 64 + threadIdx.x];
}

void channelSums(const float *pixels, float *sums, int rows) { sumChannels<<<1, 64>>>(pixels, sums, rows); }
