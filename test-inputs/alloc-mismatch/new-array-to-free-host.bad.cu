// Gives an array from new[] to the function that releases pinned memory.
#include <cstdio>
#include <cstdlib>

static void need(cudaError_t status) {
    if (status == cudaSuccess) return;
    std::fprintf(stderr, "CUDA: %s\n", cudaGetErrorString(status));
    std::exit(2);
}

int main() {
    float *samples = new float[256]();
    std::printf("%f\n", samples[0]);
    need(cudaFreeHost(samples));  // expect: alloc-mismatch error
}
