// nvcc: -std=c++17 -arch=sm_80 --extended-lambda
// A byte buffer is sized in bytes, and a quarter is copied on purpose.
#include <vector>
void run(int n) { std::vector<char> h(n); char *d; cudaMalloc(&d, h.size()); cudaMemcpy(d, h.data(), h.size(), cudaMemcpyHostToDevice);
  float *f; size_t bytes = n; cudaMalloc(&f, bytes); cudaMemset(f, 0, bytes); cudaMemset(f, 0, bytes / 4); }
