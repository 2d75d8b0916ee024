// Writes a stereo signal, a left and a right sample a thread.
#include <cstdio>
#include <cstdlib>

static void need(cudaError_t status) {
    if (status == cudaSuccess) return;
    std::fprintf(stderr, "CUDA: %s\n", cudaGetErrorString(status));
    std::exit(2);
}

__global__ void pan(float *samples, int count) {
    const int i = 2 * threadIdx.x + blockIdx.x * blockDim.x;  // expect: index-expression error
    if (i + 1 < count) {
        samples[i] = 0.25f * i;
        samples[i + 1] = 0.75f * i;
    }
}

int main() {
    const int count = 1024;
    float *samples;
    need(cudaMalloc(&samples, count * sizeof(float)));
    pan<<<count / (2 * 128), 128>>>(samples, count);
    need(cudaGetLastError());
    need(cudaFree(samples));
}
