// The tile is mirrored with no barrier, whichever sizes the unseen test admits.
// flags: --checks=-status
bool supported(int n);

__global__ void mirror(float *values, int n) {
    __shared__ float tile[128];
    const int i = blockIdx.x * blockDim.x + threadIdx.x;
    tile[threadIdx.x] = i < n ? values[i] : 0.0f;
    if (i < n) values[i] = tile[127 - threadIdx.x];  // expect: data-race
}

void mirrorTiles(float *values, int n) {
    if (!supported(n)) return;
    mirror<<<(n + 127) / 128, 128>>>(values, n);
}
