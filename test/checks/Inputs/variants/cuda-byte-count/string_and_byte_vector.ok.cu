// nvcc: -std=c++17 -arch=sm_80
#include <string>
#include <vector>
void run(const std::string &s, const std::vector<unsigned char> &blob) {
  char *text;
  float *values;
  cudaMalloc(&text, s.size() + 1);
  cudaMemcpy(text, s.c_str(), s.size() + 1, cudaMemcpyHostToDevice);
  cudaMalloc(&values, blob.size());
  cudaMemcpy(values, blob.data(), blob.size(), cudaMemcpyHostToDevice);
}
