// Uploads a number of elements, written as a shift, where bytes are wanted.
#include <cstdio>
#include <cstdlib>

static void need(cudaError_t status) {
    if (status == cudaSuccess) return;
    std::fprintf(stderr, "CUDA: %s\n", cudaGetErrorString(status));
    std::exit(2);
}

int main() {
    const int count = 1 << 16;
    float *levels = new float[count]();
    float *onDevice;
    need(cudaMalloc(&onDevice, count * sizeof(float)));
    need(cudaMemcpy(onDevice, levels, count, cudaMemcpyHostToDevice));  // expect: size-mismatch error
    need(cudaFree(onDevice));
    delete[] levels;
}
