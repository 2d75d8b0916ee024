// The unseen count is at least 16 and at most 512, so both the preview and the upload fit.
// flags: --checks=-status
int pixelCount();

__global__ void shade(const float *in, float *out, int n) {
    const int i = blockIdx.x * blockDim.x + threadIdx.x;
    if (i < n) out[i] = 0.5f * in[i];
}

void preview(const float *host, float *firstSixteen) {
    const int n = pixelCount();
    float *in, *out;
    cudaMalloc(&in, 512 * sizeof(float));
    cudaMalloc(&out, n * sizeof(float));
    cudaMemcpy(in, host, n * sizeof(float), cudaMemcpyHostToDevice);
    shade<<<(n + 255) / 256, 256>>>(in, out, n);
    cudaMemcpy(firstSixteen, out, 16 * sizeof(float), cudaMemcpyDeviceToHost);
    cudaFree(in);
    cudaFree(out);
}
