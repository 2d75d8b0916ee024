// Each thread clears four elements, from an index that is not multiplied by four.
// flags: --checks=-status
__global__ void clear(float *out, int n) {
    const int i = blockIdx.x * blockDim.x + threadIdx.x;
    if (i + 3 < n) {
        out[i] = 0.0f;  // expect: index-expression
        out[i + 1] = 0.0f;
        out[i + 2] = 0.0f;
        out[i + 3] = 0.0f;
    }
}

void clearAll(float *out, int n) { clear<<<(n / 4 + 255) / 256, 256>>>(out, n); }
