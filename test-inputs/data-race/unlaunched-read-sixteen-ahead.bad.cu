// A kernel with no launch in sight reads what the thread 16 places on stores, with no barrier.
__global__ void pairUp(float *out, const float *in) {
    __shared__ float s[256];
    const int tid = threadIdx.x, i = blockIdx.x * blockDim.x + tid;
    s[tid] = in[i];
    if (tid < 16) out[i] = s[tid + 16];  // expect: data-race warning
}
