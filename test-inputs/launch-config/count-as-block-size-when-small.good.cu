// The count is the block's size only where it fits one block.
// flags: --checks=-status
__global__ void halve(float *values, int n) {
    const int i = blockIdx.x * blockDim.x + threadIdx.x;
    if (i < n) values[i] *= 0.5f;
}

void halveAll(float *values, int n) { halve<<<(n + 255) / 256, n < 256 ? n : 256>>>(values, n); }

void halveFew(float *values, int n) {
    if (n <= 256) halve<<<(n + 255) / 256, n>>>(values, n);
}
