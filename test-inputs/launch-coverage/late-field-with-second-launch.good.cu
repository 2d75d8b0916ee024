// The grid is rounded down from the last of many sizes, and a second launch takes the rest.
// flags: --checks=-status
struct Scene {
    int width, height, depth, frames, lights, materials, textures, cameras, meshes, bones, layers, particles;
    float *ages;
};

__global__ void age(Scene scene, int first) {
    const int i = first + blockIdx.x * blockDim.x + threadIdx.x;
    if (i < scene.particles) scene.ages[i] += 1.0f;
}

void ageParticles(const Scene &scene) {
    const int whole = scene.particles / 256, rest = scene.particles % 256;
    if (whole > 0) age<<<whole, 256>>>(scene, 0);
    if (rest > 0) age<<<1, rest>>>(scene, whole * 256);
}
