// Lets its first thread clear the total that every block adds to.
#include <cstdio>
#include <cstdlib>

static void need(cudaError_t status) {
    if (status == cudaSuccess) return;
    std::fprintf(stderr, "CUDA: %s\n", cudaGetErrorString(status));
    std::exit(2);
}

__global__ void tally(int *total) {
    if (blockIdx.x == 0 && threadIdx.x == 0) *total = 0;
    atomicAdd(total, 1);  // expect: data-race error
}

int main() {
    int *total;
    need(cudaMalloc(&total, sizeof(int)));
    tally<<<2, 64>>>(total);
    need(cudaGetLastError());
    need(cudaFree(total));
}
