// Each thread sets one offset, and the last also the end; a block takes two rounds of elements.
// flags: --checks=-status
__global__ void evenOffsets(int *offsets, int n, int step) {
    for (int i = blockIdx.x * blockDim.x + threadIdx.x; i < n; i += gridDim.x * blockDim.x) {
        if (i == n - 1) {
            offsets[i] = i * step;
            offsets[i + 1] = n * step;
        } else {
            offsets[i] = i * step;
        }
    }
}

void makeOffsets(int *offsets, int n, int step) { evenOffsets<<<(n + 511) / 512, 256>>>(offsets, n, step); }
