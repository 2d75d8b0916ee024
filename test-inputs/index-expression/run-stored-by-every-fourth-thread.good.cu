// Every fourth thread stores four elements, so the runs do not overlap.
// flags: --checks=-status
__global__ void markQuads(int *out, int n) {
    const int i = blockIdx.x * blockDim.x + threadIdx.x;
    if (i % 4 == 1 && i + 2 < n)
        for (int k = 0; k < 4; ++k) out[i - 1 + k] = i / 4;
}

void markAll(int *out, int n) {
    const int quads = n / 4;
    markQuads<<<(quads + 63) / 64, 256>>>(out, n);
}
