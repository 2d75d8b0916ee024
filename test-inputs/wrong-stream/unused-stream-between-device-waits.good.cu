// A reference version ignores its stream, and waits for the whole device before and after.
// flags: --checks=-status
__global__ void halve(float *values) { values[threadIdx.x] *= 0.5f; }

void halveReference(float *values, cudaStream_t stream) {
    cudaDeviceSynchronize();
    halve<<<1, 256>>>(values);
    cudaDeviceSynchronize();
}
