// The oldest buffer reaches the freed pointer in the second round, by way of another pointer.
// flags: --checks=-status
void rotate(int rounds) {
    float *queued, *current;
    cudaMalloc(&queued, 256);
    cudaMalloc(&current, 256);
    for (int round = 0; round < rounds; ++round) {
        float *fresh;
        cudaMalloc(&fresh, 256);
        cudaMemset(current, 0, 256);
        cudaFree(current);
        current = queued;
        queued = fresh;
    }
    cudaFree(current);
    cudaFree(queued);
}
