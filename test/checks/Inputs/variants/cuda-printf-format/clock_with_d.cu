// nvcc: -std=c++17 -arch=sm_80
#include <cstdio>
__global__ void k() {
  printf("%d cycles in %d\n", clock64(), threadIdx.x);  // finds: cuda-printf-format
}
