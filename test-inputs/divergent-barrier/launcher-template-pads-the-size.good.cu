// Reverses each run of 128 values. The launcher, which nothing here instantiates, pads the size.
#include <cstdio>
#include <cstdlib>

inline void need(cudaError_t status) {
    if (status == cudaSuccess) return;
    std::fprintf(stderr, "CUDA: %s\n", cudaGetErrorString(status));
    std::exit(2);
}

template <typename T>
__global__ void reverseRuns(T *values, int padded) {
    __shared__ T run[128];
    for (int i = blockIdx.x * blockDim.x + threadIdx.x; i < padded; i += gridDim.x * blockDim.x) {
        run[threadIdx.x] = values[i];
        __syncthreads();
        values[i] = run[127 - threadIdx.x];
        __syncthreads();
    }
}

template __global__ void reverseRuns<float>(float *, int);

// 'values' has room for whole runs.
template <typename T>
void reverseAll(T *values, int count) {
    const int padded = (count + 127) / 128 * 128;
    reverseRuns<T><<<8, 128>>>(values, padded);
    need(cudaGetLastError());
}
