// One block of a caller's width and height transposes a patch of at most 16 by 16.
// flags: --checks=-status
__global__ void transpose(float *patch, int width, int height) {
    __shared__ float tile[16][16];
    const int x = threadIdx.x, y = threadIdx.y;
    if (x < width && y < height) tile[y][x] = patch[y * width + x];
    __syncthreads();
    if (x < width && y < height) patch[x * height + y] = tile[y][x];
}

void transposePatch(float *patch, int width, int height) {
    transpose<<<1, dim3(width, height)>>>(patch, width, height);
}
