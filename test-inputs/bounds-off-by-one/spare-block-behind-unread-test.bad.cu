// The grid has a spare block and the bound is inclusive, behind a test that is only declared.
// flags: --checks=-status
bool supported(int n);

__global__ void ramp(float *out, int n) {
    const int i = blockIdx.x * blockDim.x + threadIdx.x;
    if (i <= n) out[i] = 0.5f * i;  // expect: bounds-off-by-one
}

void makeRamp(float *host, int n) {
    if (!supported(n)) return;
    float *out;
    cudaMalloc(&out, n * sizeof(float));
    ramp<<<n / 256 + 1, 256>>>(out, n);
    cudaMemcpy(host, out, n * sizeof(float), cudaMemcpyDeviceToHost);
    cudaFree(out);
}
