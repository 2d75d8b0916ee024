// Uses one constant mask in its kernel and in its check on the host.
#include <cstdio>
#include <cstdlib>

static void need(cudaError_t status) {
    if (status == cudaSuccess) return;
    std::fprintf(stderr, "CUDA: %s\n", cudaGetErrorString(status));
    std::exit(2);
}

__device__ const unsigned kLowBits = 15;
__constant__ const float kScale = 0.5f;

__global__ void keepLow(float *values) { values[threadIdx.x] = (threadIdx.x & kLowBits) * kScale; }

int main() {
    float *values, last;
    need(cudaMalloc(&values, 32 * sizeof(float)));
    keepLow<<<1, 32>>>(values);
    need(cudaGetLastError());
    need(cudaMemcpy(&last, values + 31, sizeof last, cudaMemcpyDeviceToHost));
    need(cudaFree(values));
    return last == (31 & kLowBits) * kScale ? 0 : 1;
}
