// The grid is rounded down from the last of many sizes in a struct.
// flags: --checks=-status
struct Scene {
    int width, height, depth, frames, lights, materials, textures, cameras, meshes, bones, layers, particles;
    float *ages;
};

__global__ void age(Scene scene) {
    const int i = blockIdx.x * blockDim.x + threadIdx.x;
    if (i < scene.particles) scene.ages[i] += 1.0f;
}

void ageParticles(const Scene &scene) {
    age<<<scene.particles / 256, 256>>>(scene);  // expect: launch-coverage warning
}
