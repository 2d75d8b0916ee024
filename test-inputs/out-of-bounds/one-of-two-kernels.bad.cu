// Of the two kernels that the pointer may be, one has no guard.
// flags: --checks=-status
__global__ void zeros(float *out, int n) {
    const int i = blockIdx.x * blockDim.x + threadIdx.x;
    if (i < n) out[i] = 0.0f;
}

__global__ void ones(float *out, int n) {
    const int i = blockIdx.x * blockDim.x + threadIdx.x;
    out[i] = 1.0f;  // expect: out-of-bounds
}

void constantRow(float *host, bool isSet) {
    float *out;
    cudaMalloc(&out, 1000 * sizeof(float));
    const auto kernel = isSet ? ones : zeros;
    kernel<<<4, 256>>>(out, 1000);
    cudaMemcpy(host, out, 1000 * sizeof(float), cudaMemcpyDeviceToHost);
    cudaFree(out);
}
