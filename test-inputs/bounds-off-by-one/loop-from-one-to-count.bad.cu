// Works out a balance for each month, with the months numbered from 1.
#include <cstdio>
#include <cstdlib>

static void need(cudaError_t status) {
    if (status == cudaSuccess) return;
    std::fprintf(stderr, "CUDA: %s\n", cudaGetErrorString(status));
    std::exit(2);
}

__global__ void accrue(float *balances, int months) {
    float balance = 100;
    for (int month = 1; month <= months; ++month) {  // expect: bounds-off-by-one error
        balance *= 1.01f;
        balances[month] = balance;
    }
}

int main() {
    const int months = 120;
    float *balances;
    need(cudaMalloc(&balances, months * sizeof(float)));
    accrue<<<1, 1>>>(balances, months);
    need(cudaGetLastError());
    need(cudaFree(balances));
}
