// Eight bytes are copied for each one of the mask, whatever its length is.
// flags: --checks=-status
int pixelCount();

__global__ void invert(unsigned char *mask, int n) {
    const int i = blockIdx.x * blockDim.x + threadIdx.x;
    if (i < n) mask[i] = !mask[i];
}

void invertMask(unsigned char *host) {
    const int n = pixelCount();
    unsigned char *mask;
    cudaMalloc(&mask, n);
    cudaMemcpy(mask, host, 8 * n, cudaMemcpyHostToDevice);  // expect: size-mismatch
    invert<<<(n + 255) / 256, 256>>>(mask, n);
    cudaMemcpy(host, mask, n, cudaMemcpyDeviceToHost);
    cudaFree(mask);
}
