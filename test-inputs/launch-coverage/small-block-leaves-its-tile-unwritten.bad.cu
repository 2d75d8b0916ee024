// Has too few threads for its row, so that the rest of its tile stays unwritten too.
#include <cstdio>
#include <cstdlib>

static void need(cudaError_t status) {
    if (status == cudaSuccess) return;
    std::fprintf(stderr, "CUDA: %s\n", cudaGetErrorString(status));
    std::exit(2);
}

__global__ void normalize(const float *row, float *shares, int count) {
    __shared__ float kept[96];
    if (threadIdx.x < count) kept[threadIdx.x] = row[threadIdx.x];
    __syncthreads();
    float sum = 0;
    for (int i = 0; i < count; ++i) sum += kept[i];
    if (threadIdx.x < count) shares[threadIdx.x] = kept[threadIdx.x] / sum;
}

int main() {
    const int count = 96;
    float *row, *shares;
    need(cudaMalloc(&row, count * sizeof(float)));
    need(cudaMalloc(&shares, count * sizeof(float)));
    need(cudaMemset(row, 1, count * sizeof(float)));
    normalize<<<1, 32>>>(row, shares, count);  // expect: launch-coverage error
    need(cudaGetLastError());
    need(cudaFree(row));
    need(cudaFree(shares));
}
