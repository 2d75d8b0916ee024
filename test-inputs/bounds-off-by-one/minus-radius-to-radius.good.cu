// A library function that uploads a bell-shaped window. Its callers give an odd width.
#include <cstdio>
#include <cstdlib>

static void need(cudaError_t status) {
    if (status == cudaSuccess) return;
    std::fprintf(stderr, "CUDA: %s\n", cudaGetErrorString(status));
    std::exit(2);
}

void uploadBell(float *deviceTaps, int width) {
    const int radius = width / 2;
    float *taps = new float[width];
    for (int k = -radius; k <= radius; ++k) taps[k + radius] = 1.0f / (1 + k * k);
    need(cudaMemcpy(deviceTaps, taps, width * sizeof(float), cudaMemcpyHostToDevice));
    delete[] taps;
}
