// Uploads a list of prices from the address of its pointer.
#include <cstdio>
#include <cstdlib>

static void need(cudaError_t status) {
    if (status == cudaSuccess) return;
    std::fprintf(stderr, "CUDA: %s\n", cudaGetErrorString(status));
    std::exit(2);
}

int main() {
    const int count = 200;
    const size_t bytes = count * sizeof(float);
    float *prices = new float[count]();
    float *onDevice;
    need(cudaMalloc(&onDevice, bytes));
    need(cudaMemcpy(onDevice, &prices, bytes, cudaMemcpyHostToDevice));  // expect: size-mismatch error
    need(cudaFree(onDevice));
    delete[] prices;
}
