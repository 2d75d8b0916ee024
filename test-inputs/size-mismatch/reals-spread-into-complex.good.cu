// Uploads a real signal into the real parts of zeroed complex numbers, one float a row.
#include <cstdio>
#include <cstdlib>

static void need(cudaError_t status) {
    if (status == cudaSuccess) return;
    std::fprintf(stderr, "CUDA: %s\n", cudaGetErrorString(status));
    std::exit(2);
}

int main() {
    const int count = 64;
    float signal[count];
    for (int i = 0; i < count; ++i) signal[i] = i % 8;
    float2 *spectrum;
    need(cudaMalloc(&spectrum, count * sizeof(float2)));
    need(cudaMemset(spectrum, 0, count * sizeof(float2)));
    need(cudaMemcpy2D(spectrum, sizeof(float2), signal, sizeof(float), sizeof(float), count,
                      cudaMemcpyHostToDevice));
    need(cudaFree(spectrum));
}
