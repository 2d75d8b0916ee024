// A library function that weights whole rows. Its callers keep a row within one block.
#include <cstdio>
#include <cstdlib>

static void need(cudaError_t status) {
    if (status == cudaSuccess) return;
    std::fprintf(stderr, "CUDA: %s\n", cudaGetErrorString(status));
    std::exit(2);
}

__global__ void weighRows(float *cells, const float *weights, int total, int rowLength) {
    const int i = blockIdx.x * rowLength + threadIdx.x;
    if (threadIdx.x < rowLength && i < total) cells[i] *= weights[blockIdx.x];
}

void weigh(float *cells, const float *weights, int total, int rowLength) {
    const int threads = rowLength < 1024 ? rowLength : 1024;
    weighRows<<<total / rowLength, threads>>>(cells, weights, total, rowLength);
    need(cudaGetLastError());
}
