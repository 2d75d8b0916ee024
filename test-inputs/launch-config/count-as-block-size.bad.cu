// The grid is rounded up for blocks of 256, and the block is given the whole count.
// flags: --checks=-status
__global__ void halve(float *values, int n) {
    const int i = blockIdx.x * blockDim.x + threadIdx.x;
    if (i < n) values[i] *= 0.5f;
}

void halveAll(float *values, int n) {
    halve<<<(n + 255) / 256, n>>>(values, n);  // expect: launch-config warning
}
