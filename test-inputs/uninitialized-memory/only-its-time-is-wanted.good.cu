// Times a kernel on whatever the memory holds, and never looks at its results.
#include <cstdio>
#include <cstdlib>

static void need(cudaError_t status) {
    if (status == cudaSuccess) return;
    std::fprintf(stderr, "CUDA: %s\n", cudaGetErrorString(status));
    std::exit(2);
}

__global__ void halve(const float *from, float *to, int count) {
    const int i = blockIdx.x * blockDim.x + threadIdx.x;
    if (i < count) to[i] = from[i] / 2;
}

int main() {
    const int count = 4096;
    float *from, *to;
    need(cudaMalloc(&from, count * sizeof(float)));
    need(cudaMalloc(&to, count * sizeof(float)));
    cudaEvent_t start, stop;
    need(cudaEventCreate(&start));
    need(cudaEventCreate(&stop));
    need(cudaEventRecord(start));
    halve<<<count / 128, 128>>>(from, to, count);
    need(cudaGetLastError());
    need(cudaEventRecord(stop));
    need(cudaEventSynchronize(stop));
    float milliseconds;
    need(cudaEventElapsedTime(&milliseconds, start, stop));
    std::printf("%f ms\n", milliseconds);
    need(cudaFree(from));
    need(cudaFree(to));
}
