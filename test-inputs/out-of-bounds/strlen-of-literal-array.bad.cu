// Flips the case of a word of 11 letters with a whole warp.
#include <cstdio>
#include <cstdlib>
#include <cstring>

static void need(cudaError_t status) {
    if (status == cudaSuccess) return;
    std::fprintf(stderr, "CUDA: %s\n", cudaGetErrorString(status));
    std::exit(2);
}

__global__ void flipCase(char *letters) {
    const int i = blockIdx.x * blockDim.x + threadIdx.x;
    letters[i] ^= 0x20;  // expect: out-of-bounds error
}

int main() {
    char word[] = "marshmallow";
    const int length = std::strlen(word);
    char *letters;
    need(cudaMalloc(&letters, length));
    need(cudaMemcpy(letters, word, length, cudaMemcpyHostToDevice));
    flipCase<<<(length + 31) / 32, 32>>>(letters);
    need(cudaGetLastError());
    need(cudaFree(letters));
}
