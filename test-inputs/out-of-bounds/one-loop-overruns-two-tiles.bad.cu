// Multiplies two 16 by 16 tables, but sums over the length of a warp.
#include <cstdio>
#include <cstdlib>

static void need(cudaError_t status) {
    if (status == cudaSuccess) return;
    std::fprintf(stderr, "CUDA: %s\n", cudaGetErrorString(status));
    std::exit(2);
}

__global__ void multiply(float *product, int depth) {
    __shared__ float left[16][16], right[16][16];
    const int row = threadIdx.y, column = threadIdx.x;
    left[row][column] = row + column;
    right[row][column] = row - column;
    __syncthreads();
    float sum = 0;
    for (int k = 0; k < depth; ++k)
        sum += left[row][k] * right[k][column];  // expect: out-of-bounds error
    product[row * 16 + column] = sum;
}

int main() {
    float *product;
    need(cudaMalloc(&product, 16 * 16 * sizeof(float)));
    multiply<<<1, dim3(16, 16)>>>(product, 32);
    need(cudaGetLastError());
    need(cudaFree(product));
}
