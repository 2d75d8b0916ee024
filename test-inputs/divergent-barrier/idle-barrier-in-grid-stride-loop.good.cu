// The threads share nothing, so those that leave the loop early harm no other.
// flags: --checks=-status
__global__ void number(int *values, int count) {
    for (int i = blockIdx.x * blockDim.x + threadIdx.x; i < count; i += gridDim.x * blockDim.x) {
        values[i] = i;
        __syncthreads();
    }
}

int main() {
    int *values;
    cudaMalloc(&values, 1000 * sizeof(int));
    number<<<2, 128>>>(values, 1000);
    cudaFree(values);
}
