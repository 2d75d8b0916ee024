// Sums and orders are asked for as int32, converted to it, or written into an int32 tensor.
// flags: --checks=-status
#include <ATen/cuda/CUDAContext.h>
#include <c10/cuda/CUDAGuard.h>
#include <torch/types.h>

__global__ void combine(const int *a, const int *b, const int *c, const int *d, const int *e, int *out) {
    *out = *a + *b + *c + *d + *e;
}

torch::Tensor summary(torch::Tensor counts) {
    TORCH_CHECK(counts.is_cuda() && counts.scalar_type() == torch::kInt32 && counts.dim() == 1);
    const c10::cuda::CUDAGuard guard(counts.device());
    const auto ends = counts.cumsum(0, torch::kInt32);
    const auto order = counts.argsort().to(torch::kInt32);
    const auto total = torch::sum(counts, {0}, true, torch::kInt32);
    auto inPlace = counts.clone();
    inPlace.cumsum_(0);
    const auto peak = counts.argmax().toType(torch::kInt32);
    auto out = torch::empty({1}, counts.options());
    combine<<<1, 1, 0, at::cuda::getCurrentCUDAStream()>>>(
        ends.data_ptr<int>(), order.data_ptr<int>(), total.data_ptr<int>(), inPlace.data_ptr<int>(),
        peak.data_ptr<int>(), out.data_ptr<int>());
    return out;
}
