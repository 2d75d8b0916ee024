// Lets every block print the first entries of a table.
#include <cstdio>
#include <cstdlib>

static void need(cudaError_t status) {
    if (status == cudaSuccess) return;
    std::fprintf(stderr, "CUDA: %s\n", cudaGetErrorString(status));
    std::exit(2);
}

__global__ void show(const int *table) { printf("%d: %d\n", threadIdx.x, table[threadIdx.x]); }

int main() {
    int *table;
    need(cudaMalloc(&table, 6 * sizeof(int)));
    need(cudaMemset(table, 0, 6 * sizeof(int)));
    show<<<2, 2>>>(table);
    need(cudaGetLastError());
    need(cudaDeviceSynchronize());
    need(cudaFree(table));
}
