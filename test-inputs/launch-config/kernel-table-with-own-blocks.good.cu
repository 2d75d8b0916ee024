// A switch picks a kernel together with the block that it is built for.
// flags: --checks=-status
template <int kThreads>
__global__ void __launch_bounds__(kThreads) mirror(float *row) {
    __shared__ float tile[kThreads];
    tile[threadIdx.x] = row[threadIdx.x];
    __syncthreads();
    row[threadIdx.x] = tile[kThreads - 1 - threadIdx.x];
}

void mirrorRow(float *row, int width) {
    const void *kernel = nullptr;
    switch (width) {
    case 64: kernel = (const void *)mirror<64>; break;
    case 128: kernel = (const void *)mirror<128>; break;
    case 512: kernel = (const void *)mirror<512>; break;
    }
    if (kernel == nullptr) return;
    void *arguments[] = {&row};
    cudaLaunchKernel(kernel, dim3(1), dim3(width), arguments, 0, nullptr);
}
