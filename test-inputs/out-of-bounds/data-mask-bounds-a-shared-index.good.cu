// A mask in memory picks the threads that have a shared slot.
// flags: --checks=-status
__global__ void stage(float *out, const int *hasSlot) {
    __shared__ float held[48];
    const int t = threadIdx.x;
    if (hasSlot[t]) held[t] = t;
    __syncthreads();
    out[t] = held[0];
}

int main() {
    int mask[64], *hasSlot;
    for (int i = 0; i < 64; ++i) mask[i] = i < 48;
    float *out;
    cudaMalloc(&hasSlot, sizeof mask);
    cudaMalloc(&out, 64 * sizeof(float));
    cudaMemcpy(hasSlot, mask, sizeof mask, cudaMemcpyHostToDevice);
    stage<<<1, 64>>>(out, hasSlot);
    cudaFree(hasSlot);
    cudaFree(out);
}
