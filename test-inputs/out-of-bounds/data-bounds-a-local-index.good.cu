// Counts from memory bound a local index and a shared one, directly and through a second count.
// flags: --checks=-status
__global__ void gather(float *out, const float *in, const int *counts) {
    __shared__ float held[48];
    const int t = threadIdx.x, used = counts[0], room = counts[1];
    if (t < used && used <= room) held[t] = in[t];
    __syncthreads();
    float taps[4] = {};
    for (int k = 0; k < 6; ++k)
        if (k < counts[2]) taps[k] = in[k];
    out[t] = taps[0] + taps[3] + held[0];
}

void run(float *out, const float *in, const int *counts) { gather<<<1, 64>>>(out, in, counts); }
