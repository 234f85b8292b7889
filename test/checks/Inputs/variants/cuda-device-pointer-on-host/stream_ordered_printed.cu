// nvcc: -std=c++17 -arch=sm_80
#include <iostream>
void run(cudaStream_t s) {
  int *d;
  cudaMallocAsync(&d, 64, s);
  std::cout << d[3];  // finds: cuda-device-pointer-on-host
}
