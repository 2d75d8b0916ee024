// An unlisted library function writes the result, whose address it finds in a table on the device.
// flags: --checks=-status
#include <cublas_v2.h>

void invert(cublasHandle_t handle, const float *const *matrices, int *info, float *host) {
    float *inverse, **table;
    cudaMalloc(&inverse, 16 * sizeof(float));
    cudaMalloc(&table, sizeof(float *));
    cudaMemcpy(table, &inverse, sizeof(float *), cudaMemcpyHostToDevice);
    cublasSmatinvBatched(handle, 4, matrices, 4, table, 4, info, 1);
    cudaMemcpy(host, inverse, 16 * sizeof(float), cudaMemcpyDeviceToHost);
    cudaFree(table);
    cudaFree(inverse);
}
