// A library function whose count is an int by the time that it sizes the grid.
#include <cstdio>
#include <cstdlib>

static void need(cudaError_t status) {
    if (status == cudaSuccess) return;
    std::fprintf(stderr, "CUDA: %s\n", cudaGetErrorString(status));
    std::exit(2);
}

__global__ void clear(float *cells, size_t count) {
    const size_t i = blockIdx.x * blockDim.x + threadIdx.x;
    if (i < count) cells[i] = 0;
}

void clearTable(float *cells, int rows, int columns) {
    const int count = rows * columns;
    clear<<<(count + 255) / 256, 256>>>(cells, count);
    need(cudaGetLastError());
}
