// Has a thread for each entry of a column, but lays them along a row.
#include <cstdio>
#include <cstdlib>

static void need(cudaError_t status) {
    if (status == cudaSuccess) return;
    std::fprintf(stderr, "CUDA: %s\n", cudaGetErrorString(status));
    std::exit(2);
}

__global__ void fill(float *cells, int width, int height) {
    const int column = blockIdx.x * blockDim.x + threadIdx.x;
    const int row = blockIdx.y * blockDim.y + threadIdx.y;
    if (column < width && row < height) cells[row * width + column] = 1;
}

int main() {
    const int height = 300;
    float *cells;
    need(cudaMalloc(&cells, height * sizeof(float)));
    fill<<<(height + 63) / 64, 64>>>(cells, 1, height);  // expect: launch-coverage error
    need(cudaGetLastError());
    need(cudaFree(cells));
}
