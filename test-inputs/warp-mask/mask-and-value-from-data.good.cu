// Lanes with one key shuffle among themselves, and a PTX shuffle has its mode before `.sync`.
// flags: --checks=-status
__global__ void followLeaders(const int *keys, int *values) {
    const unsigned peers = __match_any_sync(0xffffffff, keys[threadIdx.x]);
    const int first = __shfl_sync(peers, values[threadIdx.x], __ffs(peers) - 1);
    int before;
    asm volatile("shfl.up.sync.b32 %0, %1, 1, 0, %2;" : "=r"(before) : "r"(first), "r"(0xffffffff));
    values[threadIdx.x] = first - before;
}

void followRow(const int *keys, int *values) { followLeaders<<<1, 32>>>(keys, values); }
