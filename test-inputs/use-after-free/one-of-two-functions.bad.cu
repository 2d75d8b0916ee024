// The host frees a buffer, and then gives it to either of two functions.
// flags: --checks=-status
static void clearRow(float *row) { cudaMemset(row, 0, 64 * sizeof(float)); }  // expect: use-after-free
static void keepRow(float *) {}

void finish(bool isSecret) {
    float *row;
    cudaMalloc(&row, 64 * sizeof(float));
    void (*last)(float *) = isSecret ? clearRow : keepRow;
    cudaFree(row);
    last(row);
}
