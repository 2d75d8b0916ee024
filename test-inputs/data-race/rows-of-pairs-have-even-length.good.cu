// A library function that bumps long rows two floats at a time, so their length is even.
#include <cstdio>
#include <cstdlib>

static void need(cudaError_t status) {
    if (status == cudaSuccess) return;
    std::fprintf(stderr, "CUDA: %s\n", cudaGetErrorString(status));
    std::exit(2);
}

__global__ void bumpRow(float *rows, int length) {
    const int i = 2 * threadIdx.x;
    if (i >= length) return;
    float2 *pair = reinterpret_cast<float2 *>(&rows[blockIdx.x * length + i]);
    const float2 old = *pair;
    *pair = make_float2(old.x + 1, old.y + 1);
}

void bumpRows(float *rows, int count, int length) {
    if ((length + 1023) / 1024 == 2) bumpRow<<<count, (length / 2 + 31) / 32 * 32>>>(rows, length);
    need(cudaGetLastError());
}
