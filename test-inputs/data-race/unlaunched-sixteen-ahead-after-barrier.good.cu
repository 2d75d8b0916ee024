// A kernel with no launch in sight reads another thread's slot after a barrier, then only its own.
__global__ void pairUp(float *out, const float *in) {
    __shared__ float s[64];
    const int tid = threadIdx.x;
    s[tid] = in[blockIdx.x * blockDim.x + tid];
    __syncthreads();
    if (tid < 16) {
        s[tid] += s[tid + 16];
        out[blockIdx.x * 16 + tid] = s[tid];
    }
}
