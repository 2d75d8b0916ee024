// The only launch takes its block from a virtual call, and the tree's levels have no barrier.
// flags: --checks=-status
struct Tuner {
    virtual int threads() const = 0;
};

__global__ void peak(float *peaks, const float *values) {
    extern __shared__ float best[];
    const unsigned t = threadIdx.x;
    best[t] = values[blockIdx.x * blockDim.x + t];
    __syncthreads();
    for (unsigned half = blockDim.x / 2; half > 0; half /= 2)
        if (t < half) best[t] += best[t + half];  // expect: data-race warning
    if (t == 0) peaks[blockIdx.x] = best[0];
}

void run(const Tuner &tuner, float *peaks, const float *values, int blocks) {
    const int threads = tuner.threads();
    peak<<<blocks, threads, threads * sizeof(float)>>>(peaks, values);
}
