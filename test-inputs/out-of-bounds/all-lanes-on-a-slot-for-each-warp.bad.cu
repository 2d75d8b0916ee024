// Has a slot for each of its warps, and then lets every lane of the first double one.
#include <cstdio>
#include <cstdlib>

static void need(cudaError_t status) {
    if (status == cudaSuccess) return;
    std::fprintf(stderr, "CUDA: %s\n", cudaGetErrorString(status));
    std::exit(2);
}

__global__ void doubleWarpMarks(int *marks) {
    extern __shared__ int slots[];
    const int lane = threadIdx.x % 32, warp = threadIdx.x / 32;
    if (lane == 0) slots[warp] = warp;
    __syncthreads();
    if (warp == 0) slots[lane] *= 2;  // expect: out-of-bounds error
    __syncthreads();
    marks[threadIdx.x] = slots[warp];
}

int main() {
    const int threads = 256;
    int *marks;
    need(cudaMalloc(&marks, threads * sizeof(int)));
    doubleWarpMarks<<<1, threads, threads / 32 * sizeof(int)>>>(marks);
    need(cudaGetLastError());
    need(cudaFree(marks));
}
