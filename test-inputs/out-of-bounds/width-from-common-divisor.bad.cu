// Each thread takes as many elements as divide the count, but the threads are not fewer for it.
// flags: --checks=-status
#include <numeric>

__global__ void fill(float *out, int each) {
    const int first = (blockIdx.x * blockDim.x + threadIdx.x) * each;
    for (int k = 0; k < each; ++k) out[first + k] = 1.0f;  // expect: out-of-bounds error
}

int main() {
    int count = 1024;
    float *out;
    cudaMalloc(&out, count * sizeof(float));
    fill<<<count / 256, 256>>>(out, std::gcd(count, 4));
    cudaFree(out);
}
