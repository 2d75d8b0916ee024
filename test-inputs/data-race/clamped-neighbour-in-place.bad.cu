// Takes differences in place, with the last element as its own neighbour.
#include <cstdio>
#include <cstdlib>

static void need(cudaError_t status) {
    if (status == cudaSuccess) return;
    std::fprintf(stderr, "CUDA: %s\n", cudaGetErrorString(status));
    std::exit(2);
}

__global__ void differences(float *values, int count) {
    const int i = threadIdx.x;
    values[i] = values[min(i + 1, count - 1)] - values[i];  // expect: data-race error
}

int main() {
    float *values;
    need(cudaMalloc(&values, 64 * sizeof(float)));
    need(cudaMemset(values, 0, 64 * sizeof(float)));
    differences<<<1, 64>>>(values, 64);
    need(cudaGetLastError());
    need(cudaFree(values));
}
