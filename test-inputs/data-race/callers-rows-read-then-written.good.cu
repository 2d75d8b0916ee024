// A caller's list may hold each row once, so a read and a later store of a row do not collide.
// flags: --checks=-status
__global__ void relax(float *x, const int *rows, const float *target, int count) {
    const int i = blockIdx.x * blockDim.x + threadIdx.x;
    if (i >= count) return;
    const float old = x[rows[i]];
    const float step = 0.5f * (target[i] - old);
    x[rows[i]] = old + step;
}

void run(float *x, const int *rows, const float *target, int count) {
    relax<<<(count + 127) / 128, 128>>>(x, rows, target, count);
}
