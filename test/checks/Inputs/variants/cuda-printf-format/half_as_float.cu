// nvcc: -std=c++17 -arch=sm_80
#include <cstdio>
#include <cuda_fp16.h>
__global__ void k(__half *h) {
  printf("%f\n", h[0]);  // finds: cuda-printf-format
}
