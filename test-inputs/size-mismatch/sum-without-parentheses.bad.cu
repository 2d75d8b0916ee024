// Only the 1 of the row offsets' count is multiplied by the element's size.
// flags: --checks=-status
int *uploadOffsets(const int *host, int rows) {
    int *offsets;
    cudaMalloc(&offsets, (rows + 1) * sizeof(int));
    cudaMemcpy(offsets, host, rows + 1 * sizeof(int), cudaMemcpyHostToDevice);  // expect: size-mismatch
    return offsets;
}
