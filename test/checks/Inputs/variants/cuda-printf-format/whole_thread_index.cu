// nvcc: -std=c++17 -arch=sm_80
#include <cstdio>
__global__ void k() {
  printf("thread %d\n", threadIdx);  // finds: cuda-printf-format
}
