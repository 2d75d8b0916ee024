// Nothing instantiates the kernel, which needs a real and an integer type, and lacks a barrier.
// flags: --checks=-status
__device__ inline void accumulate(float *total, float value) { atomicAdd(total, value); }

template <typename Value, typename Index>
__global__ void scatterMirrored(const Value *in, const Index *targets, Value *out) {
    __shared__ Value tile[128];
    const int i = blockIdx.x * blockDim.x + threadIdx.x;
    tile[threadIdx.x] = in[i];
    accumulate(&out[targets[i]], tile[blockDim.x - 1 - threadIdx.x]);  // expect: data-race
}
