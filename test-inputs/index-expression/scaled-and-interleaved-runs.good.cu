// Each thread stores four elements: side by side from a scaled index, or a block apart.
// flags: --checks=-status
__global__ void clearRuns(float *out, int n) {
    const int first = 4 * (blockIdx.x * blockDim.x + threadIdx.x);
    for (int k = 0; k < 4; ++k)
        if (first + k < n) out[first + k] = 0.0f;
}

__global__ void clearInterleaved(float *out, int n) {
    const int first = 4 * blockIdx.x * blockDim.x + threadIdx.x;
    for (int k = 0; k < 4; ++k)
        if (first + k * blockDim.x < n) out[first + k * blockDim.x] = 0.0f;
}

void clearBoth(float *a, float *b, int n) {
    clearRuns<<<(n + 1023) / 1024, 256>>>(a, n);
    clearInterleaved<<<(n + 1023) / 1024, 256>>>(b, n);
}
