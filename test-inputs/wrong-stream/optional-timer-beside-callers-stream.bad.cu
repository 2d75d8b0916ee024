// The events exist only when measuring, and then go to the default stream.
// flags: --checks=-status
__global__ void halve(float *values) { values[threadIdx.x] *= 0.5f; }

float timedHalve(float *values, bool measure, cudaStream_t stream) {
    cudaEvent_t start = nullptr, stop = nullptr;
    if (measure) {
        cudaEventCreate(&start);
        cudaEventCreate(&stop);
        cudaEventRecord(start);
    }
    halve<<<1, 256, 0, stream>>>(values);
    float elapsed = 0;
    if (measure) {
        cudaEventRecord(stop);  // expect: wrong-stream
        cudaEventSynchronize(stop);
        cudaEventElapsedTime(&elapsed, start, stop);
        cudaEventDestroy(start);
        cudaEventDestroy(stop);
    }
    return elapsed;
}
