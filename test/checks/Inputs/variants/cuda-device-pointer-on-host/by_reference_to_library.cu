// nvcc: -std=c++17 -arch=sm_80 --extended-lambda
// std::max reads the element that it gets by reference.
#include <algorithm>
float run() { float *d; cudaMalloc(&d, 8);
  return std::max(d[0], d[1]);  // finds: cuda-device-pointer-on-host
}
