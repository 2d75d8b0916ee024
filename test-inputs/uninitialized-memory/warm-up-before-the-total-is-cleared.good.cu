// Warms a kernel up on a total that it clears before the run that counts.
#include <cstdio>
#include <cstdlib>

static void need(cudaError_t status) {
    if (status == cudaSuccess) return;
    std::fprintf(stderr, "CUDA: %s\n", cudaGetErrorString(status));
    std::exit(2);
}

__global__ void tally(int *total) { atomicAdd(total, 1); }

int main() {
    int *total, fetched;
    need(cudaMalloc(&total, sizeof(int)));
    tally<<<4, 64>>>(total);
    need(cudaGetLastError());
    need(cudaMemset(total, 0, sizeof(int)));
    tally<<<4, 64>>>(total);
    need(cudaGetLastError());
    need(cudaMemcpy(&fetched, total, sizeof fetched, cudaMemcpyDeviceToHost));
    std::printf("%d\n", fetched);
    need(cudaFree(total));
}
