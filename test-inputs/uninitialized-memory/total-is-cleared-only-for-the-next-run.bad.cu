// Clears its total after the first run, and not before it.
#include <cstdio>
#include <cstdlib>

static void need(cudaError_t status) {
    if (status == cudaSuccess) return;
    std::fprintf(stderr, "CUDA: %s\n", cudaGetErrorString(status));
    std::exit(2);
}

__global__ void tally(int *total) { atomicAdd(total, 1); }  // expect: uninitialized-memory error

int main() {
    int *total, fetched;
    need(cudaMalloc(&total, sizeof(int)));
    for (int round = 0; round < 2; ++round) {
        tally<<<4, 64>>>(total);
        need(cudaGetLastError());
        need(cudaMemcpy(&fetched, total, sizeof fetched, cudaMemcpyDeviceToHost));
        std::printf("%d\n", fetched);
        need(cudaMemset(total, 0, sizeof(int)));
    }
    need(cudaFree(total));
}
