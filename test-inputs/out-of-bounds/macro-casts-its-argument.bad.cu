// Paints a strip grey, four channels a thread, under a rounded-up grid.
#include <cstdio>
#include <cstdlib>

static void need(cudaError_t status) {
    if (status == cudaSuccess) return;
    std::fprintf(stderr, "CUDA: %s\n", cudaGetErrorString(status));
    std::exit(2);
}

#define AS_FLOAT4(first) (reinterpret_cast<float4 *>(&(first))[0])

__global__ void paint(float *channels, float grey) {
    const int i = 4 * (blockIdx.x * blockDim.x + threadIdx.x);
    AS_FLOAT4(channels[i]) = make_float4(grey, grey, grey, 1);  // expect: out-of-bounds error
}

int main() {
    const int pixels = 300;
    float *channels;
    need(cudaMalloc(&channels, 4 * pixels * sizeof(float)));
    paint<<<(pixels + 63) / 64, 64>>>(channels, 0.5f);
    need(cudaGetLastError());
    need(cudaFree(channels));
}
