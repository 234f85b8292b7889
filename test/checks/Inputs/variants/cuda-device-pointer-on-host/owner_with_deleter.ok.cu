// nvcc: -std=c++17 -arch=sm_80
#include <memory>
struct Free { void operator()(float *p) const { cudaFree(p); } };
int main() {
  float *d;
  cudaMalloc(&d, 64);
  std::unique_ptr<float[], Free> owner(d);
  cudaMemset(owner.get(), 0, 64);
}
