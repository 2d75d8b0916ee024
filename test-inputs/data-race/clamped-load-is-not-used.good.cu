// Loads without a branch by clamping its index, and stores under a guard.
#include <cstdio>
#include <cstdlib>

static void need(cudaError_t status) {
    if (status == cudaSuccess) return;
    std::fprintf(stderr, "CUDA: %s\n", cudaGetErrorString(status));
    std::exit(2);
}

__global__ void halve(float *values, int count) {
    const int i = threadIdx.x;
    const float kept = values[min(i, count - 1)];
    if (i < count) values[i] = kept / 2;
}

int main() {
    float *values;
    need(cudaMalloc(&values, 50 * sizeof(float)));
    need(cudaMemset(values, 0, 50 * sizeof(float)));
    halve<<<1, 64>>>(values, 50);
    need(cudaGetLastError());
    need(cudaFree(values));
}
