// An asm statement's output is the element after each thread's own.
// flags: --checks=-status
__global__ void lanes(unsigned *out) {
    asm volatile("mov.u32 %0, %%laneid;" : "=r"(out[threadIdx.x + 8]));  // expect: out-of-bounds error
}

int main() {
    unsigned *out;
    cudaMalloc(&out, 64 * sizeof(unsigned));
    lanes<<<1, 64>>>(out);
    cudaFree(out);
}
