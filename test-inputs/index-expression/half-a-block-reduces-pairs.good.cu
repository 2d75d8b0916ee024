// Sums each block's votes in place. Only the lower half of its threads take a pair.
#include <cstdio>
#include <cstdlib>

static void need(cudaError_t status) {
    if (status == cudaSuccess) return;
    std::fprintf(stderr, "CUDA: %s\n", cudaGetErrorString(status));
    std::exit(2);
}

__global__ void tally(int *votes) {
    const int i = blockIdx.x * blockDim.x + 2 * threadIdx.x;
    for (int step = 1; step < blockDim.x; step *= 2) {
        if (threadIdx.x < blockDim.x / 2 && threadIdx.x % step == 0) votes[i] += votes[i + step];
        __syncthreads();
    }
}

int main() {
    const int count = 1024;
    int *votes;
    need(cudaMalloc(&votes, count * sizeof(int)));
    need(cudaMemset(votes, 0, count * sizeof(int)));
    tally<<<count / 128, 128>>>(votes);
    need(cudaGetLastError());
    need(cudaFree(votes));
}
