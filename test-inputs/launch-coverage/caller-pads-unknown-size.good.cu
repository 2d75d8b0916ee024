// The only caller pads its count to whole blocks, so the helper's division is exact.
// flags: --checks=-status
__global__ void halve(float *values, int n) {
    const int i = blockIdx.x * blockDim.x + threadIdx.x;
    if (i < n) values[i] *= 0.5f;
}

static void halvePadded(float *values, int padded) { halve<<<padded / 256, 256>>>(values, padded); }

void halveRows(float *values, const int *lengths, int rows) {
    int total = 0;
    for (int row = 0; row < rows; ++row) total += lengths[row];
    halvePadded(values, (total + 255) / 256 * 256);
}
