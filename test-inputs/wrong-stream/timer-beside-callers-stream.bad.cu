// The events go to the default stream, and the launch that they time to the caller's.
// flags: --checks=-status
__global__ void halve(float *values) { values[threadIdx.x] *= 0.5f; }

float timedHalve(float *values, cudaStream_t stream) {
    cudaEvent_t start, stop;
    cudaEventCreate(&start);
    cudaEventCreate(&stop);
    cudaEventRecord(start);
    halve<<<1, 256, 0, stream>>>(values);
    cudaEventRecord(stop);  // expect: wrong-stream
    cudaEventSynchronize(stop);
    float elapsed = 0;
    cudaEventElapsedTime(&elapsed, start, stop);
    cudaEventDestroy(start);
    cudaEventDestroy(stop);
    return elapsed;
}
