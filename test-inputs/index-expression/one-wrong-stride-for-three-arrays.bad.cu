// Fills three maps of a plain, and is given their height as the stride of a row.
#include <cstdio>
#include <cstdlib>

static void need(cudaError_t status) {
    if (status == cudaSuccess) return;
    std::fprintf(stderr, "CUDA: %s\n", cudaGetErrorString(status));
    std::exit(2);
}

__global__ void survey(float *east, float *north, float *level, int width, int height, int stride) {
    const int x = blockIdx.x * blockDim.x + threadIdx.x;
    const int y = blockIdx.y * blockDim.y + threadIdx.y;
    if (x >= width || y >= height) return;
    east[y * stride + x] = x;  // expect: index-expression error
    north[y * stride + x] = y;
    level[y * stride + x] = x + y;
}

int main() {
    const int width = 64, height = 48;
    float *east, *north, *level;
    need(cudaMalloc(&east, width * height * sizeof(float)));
    need(cudaMalloc(&north, width * height * sizeof(float)));
    need(cudaMalloc(&level, width * height * sizeof(float)));
    survey<<<dim3(4, 3), dim3(16, 16)>>>(east, north, level, width, height, height);
    need(cudaGetLastError());
    need(cudaFree(east));
    need(cudaFree(north));
    need(cudaFree(level));
}
