// Uploads a palette with the symbol copy, into memory that came from cudaMalloc.
#include <cstdio>
#include <cstdlib>

static void need(cudaError_t status) {
    if (status == cudaSuccess) return;
    std::fprintf(stderr, "CUDA: %s\n", cudaGetErrorString(status));
    std::exit(2);
}

int main() {
    const int colours[4] = {0x000000, 0xff0000, 0x00ff00, 0x0000ff};
    int *palette;
    need(cudaMalloc(&palette, sizeof colours));
    need(cudaMemcpyToSymbol(palette, colours, sizeof colours));  // expect: host-device-pointer error
    need(cudaFree(palette));
}
