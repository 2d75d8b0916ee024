// Halves numbers that it never uploads, and never fetches the halves either.
#include <cstdio>
#include <cstdlib>

static void need(cudaError_t status) {
    if (status == cudaSuccess) return;
    std::fprintf(stderr, "CUDA: %s\n", cudaGetErrorString(status));
    std::exit(2);
}

__global__ void halve(const float *from, float *to, int count) {
    const int i = blockIdx.x * blockDim.x + threadIdx.x;
    if (i < count) to[i] = from[i] / 2;  // expect: uninitialized-memory warning
}

int main() {
    const int count = 4096;
    float *from, *to;
    need(cudaMalloc(&from, count * sizeof(float)));
    need(cudaMalloc(&to, count * sizeof(float)));
    halve<<<count / 128, 128>>>(from, to, count);
    need(cudaGetLastError());
    need(cudaFree(from));
    need(cudaFree(to));
}
