// Bumps ten slots with far more threads than that.
#include <cstdio>
#include <cstdlib>

static void need(cudaError_t status) {
    if (status == cudaSuccess) return;
    std::fprintf(stderr, "CUDA: %s\n", cudaGetErrorString(status));
    std::exit(2);
}

__global__ void bump(int *slots) {
    const int i = threadIdx.x % 10;
    slots[i] += 1;  // expect: data-race error
}

int main() {
    int *slots;
    need(cudaMalloc(&slots, 10 * sizeof(int)));
    need(cudaMemset(slots, 0, 10 * sizeof(int)));
    bump<<<4, 64>>>(slots);
    need(cudaGetLastError());
    need(cudaFree(slots));
}
