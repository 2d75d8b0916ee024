// Each thread copies eight elements, from an index that is not multiplied by eight.
// flags: --checks=-status
constexpr int kEach = 8, kThreads = 128;

__global__ void copy(const float *in, float *out, int n) {
    const int first = blockIdx.x * blockDim.x + threadIdx.x;
    for (int k = 0; k < kEach; ++k)
        if (first + k < n) out[first + k] = in[first + k];  // expect: index-expression
}

void copyAll(const float *in, float *out, int n) {
    copy<<<(n + kEach * kThreads - 1) / (kEach * kThreads), kThreads>>>(in, out, n);
}
