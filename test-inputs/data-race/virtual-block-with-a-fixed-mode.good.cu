// The block comes from a virtual call, and the only launch always asks for the barrier.
// flags: --checks=-status
struct Tuner {
    virtual int threads() const = 0;
};

__global__ void stage(float *out, const float *in, int shift) {
    extern __shared__ float held[];
    const unsigned t = threadIdx.x, i = blockIdx.x * blockDim.x + t;
    held[t] = in[i];
    out[i] = held[(t + shift) % blockDim.x];
    __syncthreads();
    out[i] += held[0];
}

void run(const Tuner &tuner, float *out, const float *in, int blocks) {
    const int threads = tuner.threads();
    stage<<<blocks, threads, threads * sizeof(float)>>>(out, in, 0);
}
