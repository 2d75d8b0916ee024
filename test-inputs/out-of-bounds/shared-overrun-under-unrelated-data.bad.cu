// A block of 64 stores to 48 shared slots, in a branch on a setting that is read from memory.
// flags: --checks=-status
__global__ void stage(float *out, const float *in, const float *gain) {
    __shared__ float held[48];
    const int t = threadIdx.x;
    if (*gain > 0.5f) {
        held[t] = in[t];  // expect: out-of-bounds warning
        __syncthreads();
        out[t] = held[0];
    }
}

void run(float *out, const float *in, const float *gain) { stage<<<1, 64>>>(out, in, gain); }
