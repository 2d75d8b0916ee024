// The distances are meant to start at the largest float, which no int holds.
// flags: --checks=-status
#include <cfloat>

void resetDistances(float *distances, int n) {
    cudaMemset(distances, FLT_MAX, n * sizeof(float));  // expect: size-mismatch
}
