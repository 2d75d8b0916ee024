// A kernel for blocks of 16 has no launch in sight, and each thread reads the two slots that it stored.
__global__ void pairUp(float *out, const float *in) {
    __shared__ float s[32];
    const int tid = threadIdx.x;
    s[tid] = in[blockIdx.x * 32 + tid];
    s[tid + blockDim.x] = in[blockIdx.x * 32 + tid + blockDim.x];
    out[blockIdx.x * 16 + tid] = s[tid] + s[tid + 16];
}
