// A caller gives the dynamic shared bytes apart from the offset of the second tile that they must hold.
// flags: --checks=-status
__global__ void blend(float *values, const float *weights, int offset) {
    extern __shared__ float staged[];
    const int t = threadIdx.x;
    staged[t] = values[t];
    staged[offset + t] = weights[t];
    __syncthreads();
    values[t] = staged[255 - t] * staged[offset + 255 - t];
}

void run(float *values, const float *weights, int padding, int sharedBytes) {
    blend<<<1, 256, sharedBytes>>>(values, weights, 256 + padding);
}
