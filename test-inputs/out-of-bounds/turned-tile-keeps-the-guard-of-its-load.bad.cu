// Transposes by tiles, and guards the store by the place that was loaded.
#include <cstdio>
#include <cstdlib>

static void need(cudaError_t status) {
    if (status == cudaSuccess) return;
    std::fprintf(stderr, "CUDA: %s\n", cudaGetErrorString(status));
    std::exit(2);
}

__global__ void turn(const float *from, float *to, int side) {
    __shared__ float tile[16][17];
    const int left = blockIdx.x * blockDim.x, top = blockIdx.y * blockDim.y;
    const bool isInside = left + threadIdx.x < side && top + threadIdx.y < side;
    if (isInside) tile[threadIdx.y][threadIdx.x] = from[(top + threadIdx.y) * side + left + threadIdx.x];
    __syncthreads();
    const int row = left + threadIdx.y, column = top + threadIdx.x;
    if (isInside) to[row * side + column] = tile[threadIdx.x][threadIdx.y];  // expect: out-of-bounds error
}

int main() {
    const int side = 40;
    float *from, *to;
    need(cudaMalloc(&from, side * side * sizeof(float)));
    need(cudaMalloc(&to, side * side * sizeof(float)));
    need(cudaMemset(from, 0, side * side * sizeof(float)));
    turn<<<dim3(3, 3), dim3(16, 16)>>>(from, to, side);
    need(cudaGetLastError());
    need(cudaFree(from));
    need(cudaFree(to));
}
