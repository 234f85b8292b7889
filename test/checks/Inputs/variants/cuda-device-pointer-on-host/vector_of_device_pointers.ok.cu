// nvcc: -std=c++17 -arch=sm_80
#include <vector>
int main() {
  std::vector<float *> buffers(2);
  for (auto &b : buffers) cudaMalloc(&b, 64);
  float **table;
  cudaMalloc(&table, buffers.size() * sizeof(float *));
  cudaMemcpy(table, buffers.data(), buffers.size() * sizeof(float *), cudaMemcpyHostToDevice);
  for (float *b : buffers) cudaFree(b);
}
