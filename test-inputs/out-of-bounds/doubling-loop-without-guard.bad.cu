// Sums the weights of each block in a tree. Writing `<` for `<=` would not keep it in the buffer.
#include <cstdio>
#include <cstdlib>

static void need(cudaError_t status) {
    if (status == cudaSuccess) return;
    std::fprintf(stderr, "CUDA: %s\n", cudaGetErrorString(status));
    std::exit(2);
}

constexpr int BLOCK = 64;

__global__ void sumTree(int *weights) {
    const int i = 2 * (blockIdx.x * BLOCK + threadIdx.x);
    for (int stride = 1; stride <= BLOCK; stride *= 2) {
        if (threadIdx.x % stride == 0)
            weights[i] += weights[i + stride];  // expect: out-of-bounds error
        __syncthreads();
    }
}

int main() {
    const int count = 192;
    int *weights;
    need(cudaMalloc(&weights, count * sizeof(int)));
    need(cudaMemset(weights, 0, count * sizeof(int)));
    sumTree<<<(count + 2 * BLOCK - 1) / (2 * BLOCK), BLOCK>>>(weights);
    need(cudaGetLastError());
    need(cudaFree(weights));
}
