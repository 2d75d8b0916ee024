// `type()` is still there, and the dispatch gets a scalar type from it.
// flags: --checks=-status
#include <ATen/cuda/CUDAContext.h>
#include <c10/cuda/CUDAGuard.h>
#include <torch/types.h>

template <typename T>
__global__ void negate(T *row) { row[threadIdx.x] = -row[threadIdx.x]; }

void negate_row(torch::Tensor x) {
    TORCH_CHECK(x.type().is_cuda() && x.is_contiguous() && x.numel() == 128);
    const c10::cuda::CUDAGuard guard(x.device());
    AT_DISPATCH_FLOATING_TYPES(x.type().scalarType(), "negate_row", [&] {
        negate<<<1, 128, 0, at::cuda::getCurrentCUDAStream()>>>(x.data_ptr<scalar_t>());
    });
}
