// Of three kernels from another file, the second is launched without the stream.
// flags: --checks=-status
__global__ void center(float *values, int n);
__global__ void whiten(float *values, int n);
__global__ void project(const float *values, float *out, int n);

void embed(float *values, float *out, int n, cudaStream_t stream) {
    const int blocks = (n + 255) / 256;
    center<<<blocks, 256, 0, stream>>>(values, n);
    whiten<<<blocks, 256>>>(values, n);  // expect: wrong-stream
    project<<<blocks, 256, 0, stream>>>(values, out, n);
}
