// nvcc: -std=c++17 -arch=sm_80
#include <vector>
std::vector<int> fetch() {
  int *d;
  cudaMalloc(&d, 8 * sizeof(int));
  return std::vector<int>(d, d + 8);  // finds: cuda-device-pointer-on-host
}
