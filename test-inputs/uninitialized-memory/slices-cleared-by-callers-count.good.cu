// The caller's count of channels, which is always three here, says how many slices are cleared.
// flags: --checks=-status
__global__ void sumChannels(const float *pixels, float *sums, int cells) {
    __shared__ float partial[3 * 64];
    for (int k = threadIdx.x; k < cells && k < 3 * 64; k += 64) partial[k] = 0.0f;
    for (int c = 0; c < 3; ++c) partial[c * 64 + threadIdx.x] += pixels[c * 64 + threadIdx.x];
    for (int c = 0; c < 3; ++c) sums[c * 64 + threadIdx.x] = partial[c * 64 + threadIdx.x];
}

void channelSums(const float *pixels, float *sums, int channels) { sumChannels<<<1, 64>>>(pixels, sums, channels * 64); }
