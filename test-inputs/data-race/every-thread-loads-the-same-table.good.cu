// Every thread copies the whole table of its half of the grid, and reads only its own copy.
#include <cstdio>
#include <cstdlib>

static void need(cudaError_t status) {
    if (status == cudaSuccess) return;
    std::fprintf(stderr, "CUDA: %s\n", cudaGetErrorString(status));
    std::exit(2);
}

__global__ void weigh(const float *tables, float *sums) {
    __shared__ float table[40];
    const int i = blockIdx.x * blockDim.x + threadIdx.x;
    const int start = i / 256 * 40;
    for (int j = 0; j < 40; ++j) table[j] = tables[start + j];
    float sum = 0;
    for (int j = 0; j < 40; ++j) sum += table[j] * i;
    sums[i] = sum;
}

int main() {
    float *tables, *sums;
    need(cudaMalloc(&tables, 80 * sizeof(float)));
    need(cudaMalloc(&sums, 512 * sizeof(float)));
    need(cudaMemset(tables, 0, 80 * sizeof(float)));
    weigh<<<4, 128>>>(tables, sums);
    need(cudaGetLastError());
    need(cudaFree(tables));
    need(cudaFree(sums));
}
