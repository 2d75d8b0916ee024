// A running total of bytes starts at zero, which is no term that lacks its sizeof.
// flags: --checks=-status
__global__ void clear(int *counts, int n) {
    const int i = blockIdx.x * blockDim.x + threadIdx.x;
    if (i < n) counts[i] = 0;
}

int main() {
    const int n = 1000;
    size_t bytes = 0;
    bytes += n * sizeof(int);
    int *counts;
    cudaMalloc(&counts, bytes);
    cudaMemset(counts, 0, bytes);
    clear<<<(n + 255) / 256, 256>>>(counts, n);
    cudaFree(counts);
}
