// Clears its counter through the address of the pointer, as it allocated it.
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
    need(cudaMemset(&total, 0, sizeof(int)));  // expect: host-device-pointer error
    tally<<<2, 64>>>(total);
    need(cudaGetLastError());
    need(cudaMemcpy(&fetched, total, sizeof fetched, cudaMemcpyDeviceToHost));
    std::printf("%d\n", fetched);
    need(cudaFree(total));
}
