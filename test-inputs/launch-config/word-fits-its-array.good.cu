// Takes a thread for each letter of a word, which its array keeps under the limit.
#include <cstdio>
#include <cstdlib>

static void need(cudaError_t status) {
    if (status == cudaSuccess) return;
    std::fprintf(stderr, "CUDA: %s\n", cudaGetErrorString(status));
    std::exit(2);
}

#include <cstring>

__global__ void shift(char *word) { word[threadIdx.x] += 1; }

int main() {
    char word[100];
    if (std::scanf("%99s", word) != 1) return 0;
    const int length = std::strlen(word);
    char *onDevice;
    need(cudaMalloc(&onDevice, sizeof word));
    need(cudaMemcpy(onDevice, word, sizeof word, cudaMemcpyHostToDevice));
    shift<<<1, length>>>(onDevice);
    need(cudaGetLastError());
    need(cudaMemcpy(word, onDevice, sizeof word, cudaMemcpyDeviceToHost));
    std::puts(word);
    need(cudaFree(onDevice));
}
