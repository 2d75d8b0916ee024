// The one block clears the totals before it adds to them at indices from data.
// flags: --checks=-status
__global__ void vote(const int *choices, int n, int *totals, int options) {
    for (int k = threadIdx.x; k < options; k += blockDim.x) totals[k] = 0;
    __syncthreads();
    for (int i = threadIdx.x; i < n; i += blockDim.x) atomicAdd(&totals[choices[i]], 1);
}

void countVotes(const int *choices, int n, int *host, int options) {
    int *totals;
    cudaMalloc(&totals, options * sizeof(int));
    vote<<<1, 256>>>(choices, n, totals, options);
    cudaMemcpy(host, totals, options * sizeof(int), cudaMemcpyDeviceToHost);
    cudaFree(totals);
}
