// A tree in a while loop folds a caller's block of any size, with a barrier after each level.
// flags: --checks=-status
__global__ void total(float *sums, const float *values) {
    extern __shared__ float part[];
    const unsigned t = threadIdx.x;
    part[t] = values[blockIdx.x * blockDim.x + t];
    __syncthreads();
    unsigned live = blockDim.x;
    while (live > 1) {
        const unsigned kept = (live + 1) / 2;
        if (t + kept < live) part[t] += part[t + kept];
        __syncthreads();
        live = kept;
    }
    if (t == 0) sums[blockIdx.x] = part[0];
}

void sumBlocks(float *sums, const float *values, int blocks, int threads) {
    total<<<blocks, threads, threads * sizeof(float)>>>(sums, values);
}
