// The lanes that voted take their leader's copy of the ballot, which is also their mask.
// flags: --checks=-status
__global__ void recordPeers(const int *keys, unsigned *groups) {
    const bool isKept = keys[threadIdx.x] > 0;
    const unsigned kept = __ballot_sync(0xffffffff, isKept);
    if (isKept) groups[threadIdx.x] = __shfl_sync(kept, kept, __ffs(kept) - 1);
}

void recordRow(const int *keys, unsigned *groups) { recordPeers<<<1, 32>>>(keys, groups); }
