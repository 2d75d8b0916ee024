// Two kernels from another file run side by side, and only read what they share.
// flags: --checks=-status
__global__ void findPeak(const float *values, float *peak, int n);
__global__ void project(const float *values, float *out, int n);

void embed(const float *values, float *out, float *peak, int n, cudaStream_t stream) {
    const int blocks = (n + 255) / 256;
    project<<<blocks, 256, 0, stream>>>(values, out, n);
    findPeak<<<blocks, 256>>>(values, peak, n);
    cudaDeviceSynchronize();
}
