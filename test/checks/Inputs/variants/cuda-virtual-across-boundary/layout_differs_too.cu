// nvcc: -std=c++17 -arch=sm_80
// MSVC also pads this class differently, and one change mends both.
struct Material {
  __host__ __device__ virtual int kind() const { return 0; }
  int id;
};
struct Glass : Material { int tint; };

__global__ void shade(const Glass *glass, int *out) {
  *out = glass->tint + glass->kind();  // finds: cuda-virtual-across-boundary
}

void run(int *out) {
  Glass glass{}, *copy;
  cudaMalloc(&copy, sizeof glass);
  cudaMemcpy(copy, &glass, sizeof glass, cudaMemcpyHostToDevice);
  shade<<<1, 1>>>(copy, out);
}
