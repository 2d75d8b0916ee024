// A loop runs past a local array, in a branch on data that has nothing to do with its index.
// flags: --checks=-status
__global__ void spread(float *out, const int *marks) {
    const int t = threadIdx.x;
    if (marks[t] == 7) {
        float taps[4];
        for (int k = 0; k < 6; ++k) taps[k] = t * k;  // expect: out-of-bounds warning
        out[t] = taps[0] + taps[3];
    }
}

void run(float *out, const int *marks) { spread<<<1, 64>>>(out, marks); }
