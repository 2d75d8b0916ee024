// One strided loop clears all slices of the shared sums, for any size of block.
// flags: --checks=-status
__global__ void sumChannels(const float *pixels, float *sums, int rows) {
    extern __shared__ float partial[];
    const int width = blockDim.x;
    for (int k = threadIdx.x; k < 12 * width; k += width) partial[k] = 0.0f;
    for (int row = 0; row < rows; ++row)
        for (int c = 0; c < 12; ++c) partial[c * width + threadIdx.x] += pixels[(row * 12 + c) * width + threadIdx.x];
    for (int c = 0; c < 12; ++c) sums[c * width + threadIdx.x] = partial[c * width + threadIdx.x];
}

void channelSums(const float *pixels, float *sums, int rows, int threads) {
    sumChannels<<<1, threads, 12 * threads * sizeof(float)>>>(pixels, sums, rows);
}
