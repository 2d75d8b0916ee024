// A library function that sums groups of nine. Its callers give whole groups.
#include <cstdio>
#include <cstdlib>

static void need(cudaError_t status) {
    if (status == cudaSuccess) return;
    std::fprintf(stderr, "CUDA: %s\n", cudaGetErrorString(status));
    std::exit(2);
}

__global__ void sumNines(const int *values, int *sums, int count) {
    __shared__ int kept[72];
    const int i = blockIdx.x * blockDim.x + threadIdx.x;
    if (i >= count) return;
    kept[threadIdx.x] = values[i];
    __syncthreads();
    int sum = 0;
    for (int j = 0; j < 9; ++j) sum += kept[threadIdx.x / 9 * 9 + j];
    sums[i] = sum;
}

void sumGroups(const int *values, int *sums, int count) {
    sumNines<<<(count + 71) / 72, 72>>>(values, sums, count);
    need(cudaGetLastError());
}
