// Numbers the days of a leap year in a buffer that was made for a common one.
#include <cstdio>
#include <cstdlib>

static void need(cudaError_t status) {
    if (status == cudaSuccess) return;
    std::fprintf(stderr, "CUDA: %s\n", cudaGetErrorString(status));
    std::exit(2);
}

__global__ void weekdays(int *calendar, int days) {
    const int i = blockIdx.x * blockDim.x + threadIdx.x;
    if (i < days) calendar[i] = i % 7;
}

int main() {
    const int days = 366;
    int *calendar;
    need(cudaMalloc(&calendar, 365 * sizeof(int)));
    weekdays<<<(days + 127) / 128, 128>>>(calendar, days);
    need(cudaGetLastError());
    int fetched[days];
    need(cudaMemcpy(fetched, calendar, sizeof fetched, cudaMemcpyDeviceToHost));  // expect: size-mismatch error
    std::printf("%d\n", fetched[days - 1]);
    need(cudaFree(calendar));
}
