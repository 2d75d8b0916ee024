// Outputs of asm fill a buffer exactly, and count as the stores that a later read needs.
// flags: --checks=-status
__global__ void lanes(unsigned *out, int count) {
    __shared__ unsigned staged[64];
    unsigned pair[2];
    asm("mov.u32 %0, %%laneid;" : "=r"(pair[0]));
    asm("brev.b32 %0, %1;" : "=r"((pair[1])) : "r"(pair[0]));
    asm("add.u32 %0, %1, %2;" : "=r"(staged[threadIdx.x]) : "r"(pair[0]), "r"(pair[1]));
    __syncthreads();
    if (threadIdx.x + 8 < count)
        asm("add.u32 %0, %0, %1;" : "+r"(out[threadIdx.x + 8]) : "r"(staged[63 - threadIdx.x]));
}

int main() {
    unsigned *out;
    cudaMalloc(&out, 64 * sizeof(unsigned));
    cudaMemset(out, 0, 64 * sizeof(unsigned));
    lanes<<<1, 64>>>(out, 64);
    cudaFree(out);
}
