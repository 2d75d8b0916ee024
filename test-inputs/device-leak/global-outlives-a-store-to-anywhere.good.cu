// Keeps its buffer in a global, and then clears counters whose number and places it cannot know.
#include <cstdio>
#include <cstdlib>

static void need(cudaError_t status) {
    if (status == cudaSuccess) return;
    std::fprintf(stderr, "CUDA: %s\n", cudaGetErrorString(status));
    std::exit(2);
}

int counterCount();
int **counterTable();

float *scratch;

void prepare() {
    const int count = counterCount();
    int **counters = counterTable();
    need(cudaMalloc(&scratch, 256 * sizeof(float)));
    for (int i = 0; i < count; ++i) *counters[i] = 0;
}
