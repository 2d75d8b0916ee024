// The library gets the result's address in a descriptor, and writes it in a later call.
// flags: --checks=-status
#include <cusparse.h>

void densify(cusparseHandle_t handle, cusparseSpMatDescr_t sparse, void *workspace, float *host) {
    float *values;
    cudaMalloc(&values, 64 * sizeof(float));
    cusparseDnMatDescr_t dense;
    cusparseCreateDnMat(&dense, 8, 8, 8, values, CUDA_R_32F, CUSPARSE_ORDER_ROW);
    cusparseSparseToDense(handle, sparse, dense, CUSPARSE_SPARSETODENSE_ALG_DEFAULT, workspace);
    cudaMemcpy(host, values, 64 * sizeof(float), cudaMemcpyDeviceToHost);
    cusparseDestroyDnMat(dense);
    cudaFree(values);
}
