// nvcc: -std=c++17 -arch=sm_80 --extended-lambda
// A function for both sides writes to std::cout.
#include <iostream>
template <class T> __host__ __device__ void say(T v) {
  std::cout << v;  // finds: cuda-host-call-on-device
}
__global__ void k() { say(1); }
