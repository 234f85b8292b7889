// nvcc: -std=c++17 -arch=sm_80
#include <vector>
void upload() {
  std::vector<float> v(1000);
  float *d;
  cudaMalloc(&d, v.size() * sizeof(float));
  cudaMemcpy(d, v.data(), sizeof(v), cudaMemcpyHostToDevice);  // finds: cuda-byte-count
}
