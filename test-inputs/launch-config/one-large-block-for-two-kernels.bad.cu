// Lays and then polishes a floor, both with a block of 40 by 40 threads.
#include <cstdio>
#include <cstdlib>

static void need(cudaError_t status) {
    if (status == cudaSuccess) return;
    std::fprintf(stderr, "CUDA: %s\n", cudaGetErrorString(status));
    std::exit(2);
}

__global__ void lay(int *tiles) {
    tiles[threadIdx.y * blockDim.x + threadIdx.x] = (threadIdx.x + threadIdx.y) % 2;
}

__global__ void polish(int *tiles) {
    tiles[threadIdx.y * blockDim.x + threadIdx.x] += 10;
}

int main() {
    const dim3 room(40, 40);
    int *tiles;
    need(cudaMalloc(&tiles, 40 * 40 * sizeof(int)));
    lay<<<1, room>>>(tiles);  // expect: launch-config error
    need(cudaGetLastError());
    polish<<<1, room>>>(tiles);
    need(cudaGetLastError());
    need(cudaFree(tiles));
}
