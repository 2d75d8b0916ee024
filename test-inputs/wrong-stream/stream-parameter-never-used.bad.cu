// The function takes a stream and launches without it.
// flags: --checks=-status
__global__ void halve(float *values) { values[threadIdx.x] *= 0.5f; }

void halveRow(float *values, cudaStream_t stream) {
    halve<<<1, 256>>>(values);  // expect: wrong-stream
}
