// nvcc: -std=c++17 -arch=sm_80
#include <cassert>
#include <cmath>
#include <cstdlib>
#include <cstring>
__host__ __device__ float work(float *x) {
  void *p = malloc(4);
  assert(p);
  memcpy(p, x, 4);
  free(p);
  delete new int;
  return std::pow(*x, 2) + std::abs(*x) + std::isnan(*x) + std::fmod(*x, 2.0) + abs(int(*x));
}
__global__ void k(float *x) { *x = work(x); }
