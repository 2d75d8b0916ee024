// The loop takes three elements a round, a block apart, and the caller gives whole rounds.
// flags: --checks=-status
__global__ void foldThrees(float *out, const float *in, int count) {
    for (int j = threadIdx.x; j < count; j += 3 * blockDim.x) {
        const float a = in[j], b = in[j + blockDim.x], c = in[j + 2 * blockDim.x];
        out[j / (3 * blockDim.x) * blockDim.x + threadIdx.x] = a + b + c;
    }
}

void run(float *out, const float *in, int count, int threads) { foldThrees<<<1, threads>>>(out, in, count); }
