// The count of rows is unknown, but the only caller passes the width that the tile is made for.
// flags: --checks=-status
__global__ void mirror(float *rows, int width) {
    __shared__ float tile[16];
    float *row = rows + size_t(blockIdx.x) * width;
    tile[threadIdx.x] = row[threadIdx.x];
    __syncthreads();
    row[threadIdx.x] = tile[width - 1 - threadIdx.x];
}

static void mirrorRows(float *rows, int count, int width) { mirror<<<count, width>>>(rows, width); }

void mirrorGroups(float *rows, const int *counts, int groups) {
    int total = 0;
    for (int group = 0; group < groups; ++group) total += counts[group];
    mirrorRows(rows, total, 16);
}
