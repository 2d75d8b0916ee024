// Clears one counter of several through its address.
#include <cstdio>
#include <cstdlib>

static void need(cudaError_t status) {
    if (status == cudaSuccess) return;
    std::fprintf(stderr, "CUDA: %s\n", cudaGetErrorString(status));
    std::exit(2);
}

int main() {
    int *totals;
    need(cudaMalloc(&totals, 4 * sizeof(int)));
    need(cudaMemset(&totals[2], 0, sizeof(int)));
    need(cudaFree(totals));
}
