// The last operand of the shuffle names the value again, where the mask belongs.
// flags: --checks=-status
__global__ void differences(int *values) {
    const int mine = values[threadIdx.x];
    int before;
    asm volatile("shfl.up.sync.b32 %0, %1, 1, 0, %1;" : "=r"(before) : "r"(mine), "r"(0xffffffff));  // expect: warp-mask
    values[threadIdx.x] = mine - before;
}

void differenceRow(int *values) { differences<<<1, 32>>>(values); }
