// Two tensors of one list each have sizes of their own.
#include <ATen/cuda/CUDAContext.h>
#include <c10/cuda/CUDAException.h>
#include <c10/cuda/CUDAGuard.h>
#include <torch/types.h>
#include <vector>

__global__ void project(float *out, const float *x, const float *w, int64_t inner, int64_t columns) {
    const int64_t row = blockIdx.x;
    for (int64_t c = threadIdx.x; c < columns; c += blockDim.x) {
        float sum = 0;
        for (int64_t k = 0; k < inner; ++k) sum += x[row * inner + k] * w[k * columns + c];
        out[row * columns + c] = sum;
    }
}

torch::Tensor projected(std::vector<torch::Tensor> saved) {
    const c10::cuda::CUDAGuard guard(saved[0].device());
    const auto x = saved[0].contiguous(), w = saved[1].contiguous();
    const int64_t rows = x.size(0), inner = x.size(1), columns = w.size(1);
    auto out = torch::empty({rows, columns}, x.options());
    project<<<rows, 128, 0, at::cuda::getCurrentCUDAStream()>>>(
        out.data_ptr<float>(), x.data_ptr<float>(), w.data_ptr<float>(), inner, columns);
    C10_CUDA_KERNEL_LAUNCH_CHECK();
    return out;
}
