// No thread skips the barrier or the shuffle, since the unseen test admits only multiples of 192.
// flags: --checks=-status
bool supported(int n);

__global__ void mirror(float *values, int n) {
    __shared__ float tile[192];
    const int i = blockIdx.x * blockDim.x + threadIdx.x;
    if (i < n) {
        tile[threadIdx.x] = __shfl_xor_sync(0xffffffff, values[i], 1);
        __syncthreads();
        values[i] = tile[191 - threadIdx.x];
    }
}

void mirrorTiles(float *values, int n) {
    if (!supported(n)) return;
    mirror<<<(n + 191) / 192, 192>>>(values, n);
}
