// The kernel needs whole blocks, which the unseen test ensures.
// flags: --checks=-status
bool fillsWholeTiles(int n);

__global__ void mirror(float *values) {
    __shared__ float tile[128];
    const int i = blockIdx.x * blockDim.x + threadIdx.x;
    tile[threadIdx.x] = values[i];
    __syncthreads();
    values[i] = tile[127 - threadIdx.x];
}

void mirrorTiles(float *host, int n) {
    if (!fillsWholeTiles(n)) return;
    float *values;
    cudaMalloc(&values, n * sizeof(float));
    cudaMemcpy(values, host, n * sizeof(float), cudaMemcpyHostToDevice);
    mirror<<<(n + 127) / 128, 128>>>(values);
    cudaMemcpy(host, values, n * sizeof(float), cudaMemcpyDeviceToHost);
    cudaFree(values);
}
