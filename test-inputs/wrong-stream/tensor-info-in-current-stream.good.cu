// Strided tensors go through getTensorInfo to a kernel in the current stream.
#include <ATen/cuda/CUDAContext.h>
#include <ATen/cuda/detail/IndexUtils.cuh>
#include <c10/cuda/CUDAException.h>
#include <c10/cuda/CUDAGuard.h>
#include <torch/types.h>

using Info = at::cuda::detail::TensorInfo<float, int64_t>;
using Offset = at::cuda::detail::IndexToOffset<float, int64_t, -1>;

__global__ void halve(Info out, Info in, int64_t count) {
    for (int64_t i = threadIdx.x; i < count; i += blockDim.x)
        out.data[Offset::get(i, out)] = 0.5f * in.data[Offset::get(i, in)];
}

at::Tensor halved(const at::Tensor &x) {
    TORCH_CHECK(x.is_cuda() && x.scalar_type() == at::kFloat);
    const c10::cuda::CUDAGuard guard(x.device());
    at::Tensor y = at::empty_like(x);
    Info in = at::cuda::detail::getTensorInfo<float, int64_t>(x);
    Info out = at::cuda::detail::getTensorInfo<float, int64_t>(y);
    in.collapseDims();
    halve<<<1, 256, 0, at::cuda::getCurrentCUDAStream()>>>(out, in, x.numel());
    C10_CUDA_KERNEL_LAUNCH_CHECK();
    return y;
}
