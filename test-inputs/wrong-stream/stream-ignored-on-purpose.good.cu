// Blocking backends share a signature with those that queue, and mark its stream as unused.
// flags: --checks=-status
__global__ void halve(float *values) { values[threadIdx.x] *= 0.5f; }

void halveUnnamed(float *values, cudaStream_t) {
    cudaDeviceSynchronize();
    halve<<<1, 256>>>(values);
    cudaDeviceSynchronize();
}

void halveMarked(float *values, [[maybe_unused]] cudaStream_t stream) {
    cudaDeviceSynchronize();
    halve<<<1, 256>>>(values);
    cudaDeviceSynchronize();
}

void halveDiscarded(float *values, cudaStream_t stream) {
    (void)stream;
    cudaDeviceSynchronize();
    halve<<<1, 256>>>(values);
    cudaDeviceSynchronize();
}
