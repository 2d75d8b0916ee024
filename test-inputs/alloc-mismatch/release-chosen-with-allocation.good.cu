// The function that releases a buffer is chosen by the flag that chose its allocation.
// flags: --checks=-status
#include <cstdlib>

static void releasePinned(void *memory) { cudaFreeHost(memory); }
static void releasePlain(void *memory) { std::free(memory); }

void uploadRamp(float *device, bool isPinned) {
    float *staging;
    if (isPinned)
        cudaMallocHost(&staging, 64 * sizeof(float));
    else
        staging = static_cast<float *>(std::malloc(64 * sizeof(float)));
    void (*release)(void *) = isPinned ? releasePinned : releasePlain;
    for (int i = 0; i < 64; ++i) staging[i] = i;
    cudaMemcpy(device, staging, 64 * sizeof(float), cudaMemcpyHostToDevice);
    release(staging);
}
