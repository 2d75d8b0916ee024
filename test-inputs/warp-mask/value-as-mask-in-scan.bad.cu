// Each step of a scan passes its running sum as the mask too.
// flags: --checks=-status
__global__ void scan(const float *weights, int *sums, int n) {
    const int i = blockIdx.x * blockDim.x + threadIdx.x;
    int sum = i < n ? int(100.0f * weights[i]) : 0;
    for (int step = 1; step < 32; step *= 2) {
        const int before = __shfl_up_sync(sum, sum, step);  // expect: warp-mask
        if (threadIdx.x % 32 >= step) sum += before;
    }
    if (i < n) sums[i] = sum;
}

void scanWarps(const float *weights, int *sums, int n) { scan<<<(n + 127) / 128, 128>>>(weights, sums, n); }
