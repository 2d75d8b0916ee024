// A shared address is passed by reference, and the register gets its value.
// flags: --checks=-status
#include <cstdint>

__device__ float4 loadShared(const uint32_t &address) {
    float4 v;
    asm volatile("ld.shared.v4.f32 {%0, %1, %2, %3}, [%4];" : "=f"(v.x), "=f"(v.y), "=f"(v.z), "=f"(v.w) : "r"(address));
    return v;
}

__global__ void mirror(float4 *values) {
    __shared__ float4 staged[64];
    staged[threadIdx.x] = values[threadIdx.x];
    __syncthreads();
    const uint32_t address = __cvta_generic_to_shared(&staged[63 - threadIdx.x]);
    values[threadIdx.x] = loadShared(address);
}

void run(float4 *values) { mirror<<<1, 64>>>(values); }
