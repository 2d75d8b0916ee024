// Each thread takes as many elements as divide the count, so no run passes the end.
// flags: --checks=-status
#include <numeric>

__global__ void fill(float *out, int n, int each) {
    const int first = (blockIdx.x * blockDim.x + threadIdx.x) * each;
    if (first >= n) return;
    for (int k = 0; k < each; ++k) out[first + k] = 1.0f;
}

float *ones(int n) {
    float *out;
    cudaMalloc(&out, n * sizeof(float));
    const int each = std::gcd(n, 4);
    fill<<<(n / each + 255) / 256, 256>>>(out, n, each);
    return out;
}
