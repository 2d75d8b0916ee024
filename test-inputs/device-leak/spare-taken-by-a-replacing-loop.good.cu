// The last round takes an older spare in place of a fresh buffer, so the final release frees it.
// flags: --checks=-status
void refine(int rounds) {
    if (rounds < 1) return;
    float *spare, *state;
    cudaMalloc(&spare, 256);
    cudaMalloc(&state, 256);
    for (int round = 0; round < rounds; ++round) {
        float *next = spare;
        if (round + 1 < rounds) cudaMalloc(&next, 256);
        cudaMemset(next, 0, 256);
        cudaFree(state);
        state = next;
    }
    cudaFree(state);
}
