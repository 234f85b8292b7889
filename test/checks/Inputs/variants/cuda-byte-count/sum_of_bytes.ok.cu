// nvcc: -std=c++17 -arch=sm_80
// Room for a few more elements is added to what is already in bytes.
#include <vector>

void padded(int **device, size_t bytes) { cudaMalloc(device, bytes + 1 * sizeof(int)); }

void scaled(int **device, size_t n) {
  std::vector<int> host(n);
  n *= 4;
  cudaMalloc(device, n + 2 * sizeof(int));
}

void flagsAndCounter(char **flags, float **values, int n) {
  cudaMalloc(values, n * sizeof(float));
  cudaMalloc(flags, n + 1 * sizeof(int));
}
