// Sets a device variable through its address, where the call takes the variable itself.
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
    need(cudaMemcpyToSymbol(&gravity, &onMars, sizeof onMars));  // expect: host-device-pointer error
}
