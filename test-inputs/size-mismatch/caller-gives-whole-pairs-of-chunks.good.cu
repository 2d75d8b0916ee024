// A library function that clears two chunks a round. Its callers give whole pairs.
#include <cstdio>
#include <cstdlib>

static void need(cudaError_t status) {
    if (status == cudaSuccess) return;
    std::fprintf(stderr, "CUDA: %s\n", cudaGetErrorString(status));
    std::exit(2);
}

float *makeCleared(int count, int chunk) {
    float *values;
    need(cudaMalloc(&values, count * sizeof(float)));
    for (int start = 0; start < count; start += 2 * chunk) {
        need(cudaMemset(values + start, 0, chunk * sizeof(float)));
        need(cudaMemset(values + start + chunk, 0, chunk * sizeof(float)));
    }
    return values;
}
