// nvcc: -std=c++17 -arch=sm_80
#include <numeric>
float total() {
  float *d;
  cudaMalloc(&d, 64);
  return std::accumulate(d, d + 16, 0.f);  // finds: cuda-device-pointer-on-host
}
