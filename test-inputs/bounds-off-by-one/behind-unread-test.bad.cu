// Whichever sizes the unseen test admits, the bound takes in one element too many.
// flags: --checks=-status
bool supported(int n);

__global__ void ramp(float *out, int n) {
    for (int i = blockIdx.x * blockDim.x + threadIdx.x; i <= n; i += gridDim.x * blockDim.x)  // expect: bounds-off-by-one
        out[i] = 0.5f * i;
}

void makeRamp(float *host, int n) {
    if (!supported(n)) return;
    float *out;
    cudaMalloc(&out, n * sizeof(float));
    ramp<<<(n + 255) / 256, 256>>>(out, n);
    cudaMemcpy(host, out, n * sizeof(float), cudaMemcpyDeviceToHost);
    cudaFree(out);
}
