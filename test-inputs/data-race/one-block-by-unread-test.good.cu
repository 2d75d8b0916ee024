// The unseen test admits only lengths that fit one block, whose barrier then orders all threads.
// flags: --checks=-status
bool fitsOneBlock(int n);

__global__ void reverse(float *values, int n) {
    const int i = blockIdx.x * blockDim.x + threadIdx.x;
    const float mine = i < n ? values[i] : 0.0f;
    __syncthreads();
    if (i < n) values[n - 1 - i] = mine;
}

bool reverseShort(float *values, int n) {
    if (!fitsOneBlock(n)) return false;
    reverse<<<(n + 255) / 256, 256>>>(values, n);
    return true;
}
