// nvcc: -std=c++17 -arch=sm_80
#include <vector>
void upload(const std::vector<double> &v, double *d) {
  cudaMemcpy(d, v.data(), v.size(), cudaMemcpyHostToDevice);  // finds: cuda-byte-count
}
