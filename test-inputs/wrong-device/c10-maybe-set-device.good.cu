// c10::cuda::MaybeSetDevice switches to the tensor's device as well.
#include <ATen/ATen.h>
#include <ATen/cuda/CUDAContext.h>
#include <c10/cuda/CUDAException.h>
#include <c10/cuda/CUDAFunctions.h>

__global__ void halve(float *levels, int64_t count) {
    const int64_t i = int64_t(blockIdx.x) * blockDim.x + threadIdx.x;
    if (i < count) levels[i] *= 0.5f;
}

void halve_levels_(at::Tensor levels) {
    TORCH_CHECK(levels.is_cuda() && levels.is_contiguous() && levels.scalar_type() == at::kFloat);
    const int64_t count = levels.numel();
    if (count == 0) return;
    C10_CUDA_CHECK(c10::cuda::MaybeSetDevice(levels.get_device()));
    halve<<<(count + 255) / 256, 256, 0, at::cuda::getCurrentCUDAStream()>>>(levels.data_ptr<float>(), count);
    C10_CUDA_KERNEL_LAUNCH_CHECK();
}
