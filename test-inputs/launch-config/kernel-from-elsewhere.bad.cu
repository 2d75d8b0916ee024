// Whichever kernel is chosen, no block holds 2048 threads.
// flags: --checks=-status
using Filter = void (*)(float *);
Filter filterFor(int radius);

void apply(float *pixels, int radius) {
    const Filter filter = filterFor(radius);
    filter<<<1, 2048>>>(pixels);  // expect: launch-config error
}
