// nvcc: -std=c++17 -arch=sm_80
#include <vector>
void run(const std::vector<float> &v) {
  float *d;
  cudaMalloc(&d, v.size() * 4);
  cudaMemcpy(d, v.data(), v.size() << 2, cudaMemcpyHostToDevice);
}
