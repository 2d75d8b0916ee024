// The kernel with no guard is chosen only for whole blocks, and each kernel has its own grid.
// flags: --checks=-status
__global__ void fillAny(float *out, int n) {
    const int i = blockIdx.x * blockDim.x + threadIdx.x;
    if (i < n) out[i] = 1.0f;
}

__global__ void fillPairs(float *out, int) {
    const int i = blockIdx.x * blockDim.x + threadIdx.x;
    out[2 * i] = 1.0f;
    out[2 * i + 1] = 1.0f;
}

void onesRow(float *host, int n) {
    if (n <= 0) return;
    float *out;
    cudaMalloc(&out, n * sizeof(float));
    void (*kernel)(float *, int) = fillAny;
    int blocks = (n + 255) / 256;
    if (n % 512 == 0) {
        kernel = fillPairs;
        blocks = n / 512;
    }
    kernel<<<blocks, 256>>>(out, n);
    cudaMemcpy(host, out, n * sizeof(float), cudaMemcpyDeviceToHost);
    cudaFree(out);
}
