// The result is fetched from a buffer that no kernel or library was given.
// flags: --checks=-status
#include <cublas_v2.h>

void rotated(cublasHandle_t handle, float *x, float *y, const float *rotation, float *host) {
    float *result;
    cudaMalloc(&result, 64 * sizeof(float));
    cublasSrotm(handle, 64, x, 1, y, 1, rotation);
    cudaMemcpy(host, result, 64 * sizeof(float), cudaMemcpyDeviceToHost);  // expect: uninitialized-memory
    cudaFree(result);
}
