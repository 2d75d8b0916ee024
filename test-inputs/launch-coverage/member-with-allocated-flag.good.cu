// A member starts with a default shape and no memory, and takes the input's shape when it first allocates.
// flags: --checks=-status
struct Plane {
    int width = 1, height = 1;
    float *cells = nullptr;
    bool allocated = false;

    void ensure(int w, int h) {
        if (allocated) return;
        width = w;
        height = h;
        cudaMalloc(&cells, sizeof(float) * width * height);
        allocated = true;
    }
};

__global__ void rectify(float *out, const float *in, int count) {
    const int i = blockIdx.x * blockDim.x + threadIdx.x;
    if (i < count) out[i] = fmaxf(in[i], 0);
}

class Rectifier {
    Plane output;

public:
    Rectifier() {}
    ~Rectifier() { cudaFree(output.cells); }
    void apply(const float *in, int width, int height);
    void fetch(float *result);
};

void Rectifier::apply(const float *in, int width, int height) {
    output.ensure(width, height);
    rectify<<<(output.width * output.height + 255) / 256, 256>>>(output.cells, in, width * height);
}

void Rectifier::fetch(float *result) {
    cudaMemcpy(result, output.cells, sizeof(float) * output.width * output.height, cudaMemcpyDeviceToHost);
}
