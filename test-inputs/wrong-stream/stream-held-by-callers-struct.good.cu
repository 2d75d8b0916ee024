// The stream in a caller's struct is the program's own, and may be one that the default stream waits for.
// flags: --checks=-status
struct Worker {
    cudaStream_t stream;
    float *samples;
};

__global__ void square(float *samples) { samples[threadIdx.x] *= samples[threadIdx.x]; }

void process(Worker *worker, const float *input) {
    cudaMemcpyAsync(worker->samples, input, 64 * sizeof(float), cudaMemcpyHostToDevice, worker->stream);
    square<<<1, 64>>>(worker->samples);
}
