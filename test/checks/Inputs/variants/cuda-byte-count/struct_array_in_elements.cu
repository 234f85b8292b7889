// nvcc: -std=c++17 -arch=sm_80
#include <vector>
struct Particle { float x, y, z; };
void run(int n) {
  std::vector<Particle> h(n);
  Particle *d;
  cudaMalloc(&d, n * sizeof(Particle));
  cudaMemcpy(h.data(), d, n, cudaMemcpyDeviceToHost);  // finds: cuda-byte-count
}
