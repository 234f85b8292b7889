// nvcc: -std=c++17 -arch=sm_80
#include <cstdio>
__global__ void k(int *a, int *b) {
  printf("%td\n", b - a);  // finds: cuda-printf-format
}
