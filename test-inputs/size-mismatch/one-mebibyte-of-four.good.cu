// Clears the first mebibyte of a pool whose size is given in bytes.
#include <cstdio>
#include <cstdlib>

static void need(cudaError_t status) {
    if (status == cudaSuccess) return;
    std::fprintf(stderr, "CUDA: %s\n", cudaGetErrorString(status));
    std::exit(2);
}

int main() {
    float *pool;
    need(cudaMalloc(&pool, 4 << 20));
    need(cudaMemset(pool, 0, 1 << 20));
    need(cudaFree(pool));
}
