// A running sum of int32 counts is int64.
// flags: --checks=-status
#include <ATen/cuda/CUDAContext.h>
#include <c10/cuda/CUDAGuard.h>
#include <torch/types.h>

__global__ void pick(const int *ends, const int *order, int *out, int64_t count) {
    const int64_t i = int64_t(blockIdx.x) * blockDim.x + threadIdx.x;
    if (i < count) out[i] = ends[order[i]];
}

torch::Tensor ends_in_order(torch::Tensor counts, torch::Tensor order) {
    TORCH_CHECK(counts.is_cuda() && counts.scalar_type() == torch::kInt32 && counts.dim() == 1);
    const c10::cuda::CUDAGuard guard(counts.device());
    const auto ends = counts.cumsum(0);
    auto out = torch::empty_like(order);
    pick<<<(order.numel() + 255) / 256, 256, 0, at::cuda::getCurrentCUDAStream()>>>(
        ends.data_ptr<int>(),  // expect: tensor-dtype error
        order.data_ptr<int>(), out.data_ptr<int>(), order.numel());
    return out;
}
