// One of the kernels that cudaLaunchKernel may get is bounded to smaller blocks.
// flags: --checks=-status
__global__ void __launch_bounds__(512) coarse(float *out) { out[threadIdx.x] = 1.0f; }
__global__ void __launch_bounds__(128) precise(float *out) { out[threadIdx.x] = 2.0f; }

void fillRow(float *out, bool isPrecise) {
    const void *kernel = (const void *)coarse;
    if (isPrecise) kernel = (const void *)precise;
    void *arguments[] = {&out};
    cudaLaunchKernel(kernel, dim3(1), dim3(512), arguments, 0, nullptr);  // expect: launch-config
}
