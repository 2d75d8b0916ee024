// The dispatch is on `type()`, and its kernel is still checked.
// flags: --checks=-status
#include <ATen/cuda/CUDAContext.h>
#include <c10/cuda/CUDAGuard.h>
#include <torch/types.h>

template <typename T>
__global__ void mirror(T *row) {
    __shared__ T tile[128];
    tile[threadIdx.x] = row[threadIdx.x];
    row[threadIdx.x] = tile[127 - threadIdx.x];  // expect: data-race
}

void mirror_row(torch::Tensor x) {
    TORCH_CHECK(x.is_cuda() && x.is_contiguous() && x.numel() == 128);
    const c10::cuda::CUDAGuard guard(x.device());
    AT_DISPATCH_FLOATING_TYPES(x.type(), "mirror_row", [&] {  // expect: removed-api error
        mirror<<<1, 128, 0, at::cuda::getCurrentCUDAStream()>>>(x.data_ptr<scalar_t>());
    });
}
