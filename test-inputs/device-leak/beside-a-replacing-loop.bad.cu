// The weights are never freed, while each round replaces the state and frees the old one.
// flags: --checks=-status
__global__ void advance(float *next, const float *state, const float *weights) {
    next[threadIdx.x] = state[threadIdx.x] + weights[threadIdx.x];
}

void simulate(float *result, int rounds) {
    const size_t bytes = 64 * sizeof(float);
    float *weights, *state;
    cudaMalloc(&weights, bytes);  // expect: device-leak warning
    cudaMalloc(&state, bytes);
    cudaMemset(weights, 0, bytes);
    cudaMemset(state, 0, bytes);
    for (int round = 0; round < rounds; ++round) {
        float *next;
        cudaMalloc(&next, bytes);
        advance<<<1, 64>>>(next, state, weights);
        cudaFree(state);
        state = next;
    }
    cudaMemcpy(result, state, bytes, cudaMemcpyDeviceToHost);
    cudaFree(state);
}
