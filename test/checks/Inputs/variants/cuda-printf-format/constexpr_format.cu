// nvcc: -std=c++17 -arch=sm_80
#include <cstdio>
__global__ void k(float x) {
  constexpr const char *Format = "%d\n";
  printf(Format, x);  // finds: cuda-printf-format
}
