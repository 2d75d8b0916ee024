// Adds up rainfall four days at a time, though the last group has only two.
#include <cstdio>
#include <cstdlib>

static void need(cudaError_t status) {
    if (status == cudaSuccess) return;
    std::fprintf(stderr, "CUDA: %s\n", cudaGetErrorString(status));
    std::exit(2);
}

__global__ void sumFours(const float *rain, float *totals) {
    const int group = threadIdx.x;
    const float4 days = reinterpret_cast<const float4 *>(rain)[group];  // expect: out-of-bounds error
    totals[group] = days.x + days.y + days.z + days.w;
}

int main() {
    const int count = 30, groups = (count + 3) / 4;
    float *rain, *totals;
    need(cudaMalloc(&rain, count * sizeof(float)));
    need(cudaMalloc(&totals, groups * sizeof(float)));
    need(cudaMemset(rain, 0, count * sizeof(float)));
    sumFours<<<1, groups>>>(rain, totals);
    need(cudaGetLastError());
    need(cudaFree(rain));
    need(cudaFree(totals));
}
