// The order that argsort gives is int64, and is accessed as int.
// flags: --checks=-status
#include <ATen/cuda/CUDAContext.h>
#include <c10/cuda/CUDAGuard.h>
#include <torch/types.h>

__global__ void rank(torch::PackedTensorAccessor32<int, 1> order, int *ranks) {
    const int i = blockIdx.x * blockDim.x + threadIdx.x;
    if (i < order.size(0)) ranks[order[i]] = i;
}

torch::Tensor ranks_of(torch::Tensor scores) {
    TORCH_CHECK(scores.is_cuda() && scores.dim() == 1);
    const c10::cuda::CUDAGuard guard(scores.device());
    const auto order = torch::argsort(scores);
    auto ranks = torch::empty({scores.size(0)}, scores.options().dtype(torch::kInt32));
    rank<<<(scores.size(0) + 255) / 256, 256, 0, at::cuda::getCurrentCUDAStream()>>>(
        order.packed_accessor32<int, 1>(), ranks.data_ptr<int>());  // expect: tensor-dtype error
    return ranks;
}
