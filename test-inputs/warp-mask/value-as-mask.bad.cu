// The value is passed as the mask too.
// flags: --checks=-status
__global__ void differences(unsigned *values) {
    const unsigned mine = values[threadIdx.x];
    values[threadIdx.x] = mine - __shfl_up_sync(mine, mine, 1);  // expect: warp-mask
}

void differenceRow(unsigned *values) { differences<<<1, 32>>>(values); }
