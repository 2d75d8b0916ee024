// Has a macro that tests a call, and asserts it again if it has failed.
#include <cassert>
#include <cstdio>

#define MUST(call) if (call != cudaSuccess) { std::puts("failed"); assert(call == cudaSuccess); } // expect: check-macro

int main() {
    int *values;
    MUST(cudaMalloc(&values, 64 * sizeof(int)))
    MUST(cudaFree(values))
}
