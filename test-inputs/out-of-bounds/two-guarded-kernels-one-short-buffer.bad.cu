// Sets the heights of the posts of a fence, in a buffer with room for the gaps between them.
#include <cstdio>
#include <cstdlib>

static void need(cudaError_t status) {
    if (status == cudaSuccess) return;
    std::fprintf(stderr, "CUDA: %s\n", cudaGetErrorString(status));
    std::exit(2);
}

__global__ void plant(float *heights, int posts) {
    const int i = blockIdx.x * blockDim.x + threadIdx.x;
    if (i < posts) heights[i] = 1.5f;  // expect: out-of-bounds error
}

__global__ void trim(float *heights, int posts) {
    const int i = blockIdx.x * blockDim.x + threadIdx.x;
    if (i < posts) heights[i] -= 0.1f;
}

int main() {
    const int gaps = 500, posts = gaps + 1;
    float *heights;
    need(cudaMalloc(&heights, gaps * sizeof(float)));
    plant<<<(posts + 127) / 128, 128>>>(heights, posts);
    need(cudaGetLastError());
    trim<<<(posts + 63) / 64, 64>>>(heights, posts);
    need(cudaGetLastError());
    need(cudaFree(heights));
}
