// Sows a field from a square grid, with a kernel that counts along x only.
#include <cstdio>
#include <cstdlib>

static void need(cudaError_t status) {
    if (status == cudaSuccess) return;
    std::fprintf(stderr, "CUDA: %s\n", cudaGetErrorString(status));
    std::exit(2);
}

__global__ void sow(int *seeds, int plots) {
    const int i = blockIdx.x * blockDim.x + threadIdx.x;
    if (i < plots) seeds[i] = 3;
}

int main() {
    const int plots = 4096;
    int *seeds;
    need(cudaMalloc(&seeds, plots * sizeof(int)));
    sow<<<dim3(4, 4), 256>>>(seeds, plots);  // expect: launch-coverage error
    need(cudaGetLastError());
    need(cudaFree(seeds));
}
