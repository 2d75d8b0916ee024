// A library function that makes a tent filter. Its callers give an odd width.
#include <cstdio>
#include <cstdlib>

static void need(cudaError_t status) {
    if (status == cudaSuccess) return;
    std::fprintf(stderr, "CUDA: %s\n", cudaGetErrorString(status));
    std::exit(2);
}

__global__ void shapeTent(float *taps, int radius) {
    const int i = threadIdx.x;
    taps[radius - i] = radius + 1 - i;
    if (i > 0) taps[radius + i] = radius + 1 - i;
}

float *makeTent(int width) {
    const int radius = width / 2;
    float *taps;
    need(cudaMalloc(&taps, width * sizeof(float)));
    shapeTent<<<1, radius + 1>>>(taps, radius);
    need(cudaGetLastError());
    return taps;
}
