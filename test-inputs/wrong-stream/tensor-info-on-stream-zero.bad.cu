// A kernel gets its tensor through getTensorInfo, and runs on the default stream.
#include <ATen/cuda/CUDAContext.h>
#include <ATen/cuda/detail/IndexUtils.cuh>
#include <c10/cuda/CUDAException.h>
#include <c10/cuda/CUDAGuard.h>

using at::cuda::detail::TensorInfo;

__global__ void halve(TensorInfo<float, int64_t> x) {
    for (int64_t i = threadIdx.x; i < x.sizes[0]; i += blockDim.x) x.data[i * x.strides[0]] *= 0.5f;
}

void halve_(at::Tensor x) {
    TORCH_CHECK(x.is_cuda() && x.dim() == 1 && x.scalar_type() == at::kFloat);
    const c10::cuda::CUDAGuard guard(x.device());
    const auto info = at::cuda::detail::getTensorInfo<float, int64_t>(x);
    halve<<<1, 256>>>(info);  // expect: wrong-stream warning
    C10_CUDA_KERNEL_LAUNCH_CHECK();
}
