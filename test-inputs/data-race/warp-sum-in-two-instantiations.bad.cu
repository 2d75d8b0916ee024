// Sums the numbers of the threads, for two block sizes, with nothing between the steps.
#include <cstdio>
#include <cstdlib>

static void need(cudaError_t status) {
    if (status == cudaSuccess) return;
    std::fprintf(stderr, "CUDA: %s\n", cudaGetErrorString(status));
    std::exit(2);
}

template <int Threads>
__global__ void sumLanes(int *total) {
    __shared__ int part[Threads];
    const int t = threadIdx.x;
    part[t] = t;
    __syncthreads();
    if (t < Threads / 2) {
        if (Threads >= 32) part[t] += part[t + 16];  // expect: data-race
        part[t] += part[t + 8];
        part[t] += part[t + 4];
        part[t] += part[t + 2];
        part[t] += part[t + 1];
    }
    if (t == 0) *total = part[0];
}

int main() {
    int *total;
    need(cudaMalloc(&total, sizeof(int)));
    sumLanes<32><<<1, 32>>>(total);
    need(cudaGetLastError());
    sumLanes<16><<<1, 16>>>(total);
    need(cudaGetLastError());
    need(cudaFree(total));
}
