// A shared pointer's object is unknown when the class that holds it is destroyed.
// flags: --checks=-status
#include <memory>

struct Block {
    bool allocated;
    std::shared_ptr<float> cells;

    Block() : allocated(false), cells(nullptr) {}
    void ensure(int count) {
        if (allocated) return;
        float *memory = nullptr;
        cudaMalloc(&memory, count * sizeof(float));
        cells = std::shared_ptr<float>(memory, [&](float *p) { cudaFree(p); });
        allocated = true;
    }
};

class Stage {
    Block kept, result;

public:
    Stage() {}
    ~Stage() {}
    Block &apply(Block &input, int count);
    Block &revert(int count);
};

Block &Stage::apply(Block &input, int count) {
    kept = input;
    result.ensure(count);
    cudaMemset(result.cells.get(), 0, count * sizeof(float));
    return result;
}

Block &Stage::revert(int count) {
    kept.ensure(count);
    cudaMemset(kept.cells.get(), 0, count * sizeof(float));
    return kept;
}
