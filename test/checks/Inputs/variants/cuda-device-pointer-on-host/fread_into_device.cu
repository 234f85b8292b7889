// nvcc: -std=c++17 -arch=sm_80
#include <cstdio>
void load(FILE *f) {
  float *d;
  cudaMalloc(&d, 400);
  fread(d, 4, 100, f);  // finds: cuda-device-pointer-on-host
}
