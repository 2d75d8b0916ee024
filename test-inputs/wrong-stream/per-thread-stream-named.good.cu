// A launch names cudaStreamPerThread on purpose, and fills the other half of the buffer.
// flags: --checks=-status
__global__ void clear(float *values) { values[threadIdx.x] = 0; }

void clearHalves(float *values, cudaStream_t stream) {
    clear<<<1, 64, 0, stream>>>(values);
    clear<<<1, 64, 0, cudaStreamPerThread>>>(values + 64);
}
