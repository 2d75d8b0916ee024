// Sets a device variable through the C form of the call, which does take the symbol's address.
#include <cstdio>
#include <cstdlib>

static void need(cudaError_t status) {
    if (status == cudaSuccess) return;
    std::fprintf(stderr, "CUDA: %s\n", cudaGetErrorString(status));
    std::exit(2);
}

__device__ float gravity;

int main() {
    const float onMars = 3.71f;
    need(cudaMemcpyToSymbol((const void *)&gravity, &onMars, sizeof onMars));
}
