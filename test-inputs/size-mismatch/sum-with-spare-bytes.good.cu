// Bytes of padding and of a header are added to a size on purpose.
// flags: --checks=-status
__global__ void number(int *values, int n) {
    const int i = blockIdx.x * blockDim.x + threadIdx.x;
    if (i < n) values[i] = i;
}

int *paddedRamp(int n, size_t padding) {
    int *values;
    cudaMalloc(&values, n * sizeof(int) + padding);
    cudaMemset(values, 0, n * sizeof(int) + padding);
    number<<<(n + 255) / 256, 256>>>(values, n);
    return values;
}

int *uploadRecord(const void *record, int n) {
    constexpr int kHeaderBytes = 16;
    int *words;
    cudaMalloc(&words, kHeaderBytes + n * sizeof(int));
    cudaMemcpy(words, record, kHeaderBytes + n * sizeof(int), cudaMemcpyHostToDevice);
    number<<<(n + 255) / 256, 256>>>(words + kHeaderBytes / sizeof(int), n);
    return words;
}

int *uploadWithLength(const void *message, size_t payloadBytes) {
    int *words;
    cudaMalloc(&words, payloadBytes + sizeof(int));
    cudaMemcpy(words, message, payloadBytes + sizeof(int), cudaMemcpyHostToDevice);
    return words;
}
