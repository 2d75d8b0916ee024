// Goes through batches of a block each, and steps by their number.
#include <cstdio>
#include <cstdlib>

static void need(cudaError_t status) {
    if (status == cudaSuccess) return;
    std::fprintf(stderr, "CUDA: %s\n", cudaGetErrorString(status));
    std::exit(2);
}

__global__ void addBatch(int *values, int batches) {
    values += threadIdx.x;
    for (int batch = 0; batch < batches; ++batch)
        values[batch * batches] += batch;  // expect: index-expression error
}

int main() {
    const int batches = 6, threads = 128;
    int *values;
    need(cudaMalloc(&values, batches * threads * sizeof(int)));
    need(cudaMemset(values, 0, batches * threads * sizeof(int)));
    addBatch<<<1, threads>>>(values, batches);
    need(cudaGetLastError());
    need(cudaFree(values));
}
