// Numbers the seats of a hall, and then turns each number into its row.
#include <cstdio>
#include <cstdlib>

static void need(cudaError_t status) {
    if (status == cudaSuccess) return;
    std::fprintf(stderr, "CUDA: %s\n", cudaGetErrorString(status));
    std::exit(2);
}

__global__ void number(int *seats) {
    const int i = blockIdx.x * blockDim.x + threadIdx.x;
    seats[i] = i;  // expect: out-of-bounds error
}

__global__ void toRow(int *seats) {
    const int i = blockIdx.x * blockDim.x + threadIdx.x;
    seats[i] /= 30;
}

int main() {
    const int count = 900, blocks = (count + 127) / 128;
    int *seats;
    need(cudaMalloc(&seats, count * sizeof(int)));
    number<<<blocks, 128>>>(seats);
    need(cudaGetLastError());
    toRow<<<blocks, 128>>>(seats);
    need(cudaGetLastError());
    need(cudaFree(seats));
}
