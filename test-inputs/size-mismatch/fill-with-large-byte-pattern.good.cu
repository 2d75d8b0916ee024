// A byte of 0x7f makes each float huge, and a negative zero converts to 0.
// flags: --checks=-status
constexpr float kNothing = -0.0f;

void resetSearch(float *distances, float *sums, int n) {
    cudaMemset(distances, 0x7f, n * sizeof(float));
    cudaMemset(sums, kNothing, n * sizeof(float));
}
