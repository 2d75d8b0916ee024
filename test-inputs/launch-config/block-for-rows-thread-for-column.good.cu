// A square matrix has a block for every four rows, and a thread for each column.
// flags: --checks=-status
__global__ void halve(float *matrix, int n) {
    for (int k = 0; k < 4; ++k) {
        const int row = blockIdx.x * 4 + k;
        if (row < n && threadIdx.x < n) matrix[row * n + threadIdx.x] *= 0.5f;
    }
}

void halveSmallMatrix(float *matrix, int n) { halve<<<(n + 3) / 4, n>>>(matrix, n); }
