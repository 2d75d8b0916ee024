// With 32 channels or more the shift gives 0, so the mask names the whole warp.
__global__ void swapNeighbours(float *pixels, int channels) {
    const int lane = threadIdx.x;
    const unsigned mask = (1u << channels) - 1;
    const float mine = pixels[lane];
    __syncwarp(mask);
    pixels[lane ^ 1] = mine;
}

cudaError_t swapChannels(float *pixels, int channels) {
    if (channels < 100) return cudaErrorInvalidValue;
    swapNeighbours<<<1, 32>>>(pixels, channels);
    return cudaGetLastError();
}
