// The block comes from a virtual call, and the launch has one block, so a barrier orders global memory.
// flags: --checks=-status
struct Tuner {
    virtual int threads() const = 0;
};

__global__ void mirror(float *values) {
    const float other = values[blockDim.x - 1 - threadIdx.x];
    __syncthreads();
    values[threadIdx.x] = other;
}

void run(const Tuner &tuner, float *values) {
    mirror<<<1, tuner.threads()>>>(values);
}
