// nvcc: -std=c++17 -arch=sm_80
#include <cstdio>
__global__ void k(const char *s, int n) {
  std::printf("%.*s\n", n, s);  // finds: cuda-printf-format
}
