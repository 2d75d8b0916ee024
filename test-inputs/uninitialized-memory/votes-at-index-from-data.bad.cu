// Weights are added at indices from data to totals that nothing has cleared.
// flags: --checks=-status
__global__ void vote(const int *choices, const float *weights, float *totals, int n) {
    const int i = blockIdx.x * blockDim.x + threadIdx.x;
    if (i < n) atomicAdd(&totals[choices[i]], weights[i]);  // expect: uninitialized-memory
}

void countVotes(const int *choices, const float *weights, int n, float *host, int options) {
    float *totals;
    cudaMalloc(&totals, options * sizeof(float));
    vote<<<(n + 255) / 256, 256>>>(choices, weights, totals, n);
    cudaMemcpy(host, totals, options * sizeof(float), cudaMemcpyDeviceToHost);
    cudaFree(totals);
}
