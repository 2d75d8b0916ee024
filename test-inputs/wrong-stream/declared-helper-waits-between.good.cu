// A helper from another file waits for the stream before the default one takes over.
// flags: --checks=-status
__global__ void center(float *values);
__global__ void whiten(float *values);
void synchronizeOrThrow(cudaStream_t stream);

void embed(float *values, cudaStream_t stream) {
    center<<<1, 256, 0, stream>>>(values);
    synchronizeOrThrow(stream);
    whiten<<<1, 256>>>(values);
    synchronizeOrThrow(nullptr);
}
