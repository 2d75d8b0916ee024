// Computes one size for both of its buffers, and forgets the size of an element.
#include <cstdio>
#include <cstdlib>

static void need(cudaError_t status) {
    if (status == cudaSuccess) return;
    std::fprintf(stderr, "CUDA: %s\n", cudaGetErrorString(status));
    std::exit(2);
}

__global__ void copyBackwards(const int *from, int *to, int count) {
    const int i = threadIdx.x;
    if (i < count) to[count - 1 - i] = from[i];
}

int main() {
    const int count = 64;
    const size_t bytes = count;
    int numbers[count] = {1, 2, 3};
    int *from, *to;
    need(cudaMalloc(&from, bytes));  // expect: size-mismatch error
    need(cudaMalloc(&to, bytes));
    need(cudaMemcpy(from, numbers, sizeof numbers, cudaMemcpyHostToDevice));
    copyBackwards<<<1, count>>>(from, to, count);
    need(cudaGetLastError());
    need(cudaMemcpy(numbers, to, sizeof numbers, cudaMemcpyDeviceToHost));
    std::printf("%d\n", numbers[count - 1]);
    need(cudaFree(from));
    need(cudaFree(to));
}
