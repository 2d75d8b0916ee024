// A tree in a while loop, over a block that a caller sizes, has no barrier between its levels.
// flags: --checks=-status
__global__ void total(float *sums, const float *values) {
    extern __shared__ float part[];
    const unsigned t = threadIdx.x;
    part[t] = values[blockIdx.x * blockDim.x + t];
    __syncthreads();
    unsigned half = blockDim.x / 2;
    while (half > 0) {
        if (t < half) part[t] += part[t + half];  // expect: data-race warning
        half /= 2;
    }
    if (t == 0) sums[blockIdx.x] = part[0];
}

void sumBlocks(float *sums, const float *values, int blocks, int threads) {
    total<<<blocks, threads, threads * sizeof(float)>>>(sums, values);
}
