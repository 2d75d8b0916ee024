// A product that is kept in an unsigned is no sum with a term left unscaled.
// flags: --checks=-status
__global__ void clear(float *cells, int n) {
    const int row = blockIdx.y * blockDim.y + threadIdx.y, column = blockIdx.x * blockDim.x + threadIdx.x;
    if (row < n && column < n) cells[row * n + column] = 0;
}

void zeros(float *result, int n) {
    unsigned bytes = n * n * sizeof(float);
    float *cells;
    cudaMalloc(&cells, bytes);
    clear<<<dim3((n + 15) / 16, (n + 15) / 16), dim3(16, 16)>>>(cells, n);
    cudaMemcpy(result, cells, bytes, cudaMemcpyDeviceToHost);
    cudaFree(cells);
}
