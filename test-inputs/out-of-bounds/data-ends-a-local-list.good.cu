// A list in memory ends with a mark before the local array does.
// flags: --checks=-status
__global__ void gather(float *out, const int *links) {
    float taps[4] = {};
    for (int k = 0; k < 8; ++k) {
        if (links[k] < 0) break;
        taps[k] = links[k];
    }
    out[threadIdx.x] = taps[0] + taps[3];
}

int main() {
    const int list[8] = {3, 1, 4, -1, -1, -1, -1, -1};
    int *links;
    float *out;
    cudaMalloc(&links, sizeof list);
    cudaMalloc(&out, 32 * sizeof(float));
    cudaMemcpy(links, list, sizeof list, cudaMemcpyHostToDevice);
    gather<<<1, 32>>>(out, links);
    cudaFree(links);
    cudaFree(out);
}
