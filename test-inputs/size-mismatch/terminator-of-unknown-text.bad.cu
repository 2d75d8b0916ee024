// Copies a text with its terminator into a buffer that has room for the letters only.
#include <cstdio>
#include <cstdlib>

static void need(cudaError_t status) {
    if (status == cudaSuccess) return;
    std::fprintf(stderr, "CUDA: %s\n", cudaGetErrorString(status));
    std::exit(2);
}

#include <cstring>

void upload(const char *text) {
    const size_t length = std::strlen(text);
    char *onDevice;
    need(cudaMalloc(&onDevice, length));
    need(cudaMemcpy(onDevice, text, length + 1, cudaMemcpyHostToDevice));  // expect: size-mismatch error
    need(cudaFree(onDevice));
}
