// One block of a caller's width and height flips an image in place with no barrier.
// flags: --checks=-status
__global__ void flip(float *image, int width, int height) {
    const int x = threadIdx.x, y = threadIdx.y;
    if (x < width && y < height) image[y * width + x] = image[(height - 1 - y) * width + x];  // expect: data-race
}

void flipSmall(float *image, int width, int height) { flip<<<1, dim3(width, height)>>>(image, width, height); }
