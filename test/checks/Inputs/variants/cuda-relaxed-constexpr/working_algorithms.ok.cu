// nvcc: -std=c++20 -arch=sm_80 --expt-relaxed-constexpr
#include <algorithm>
#include <bit>
#include <cmath>
#include <numeric>
__global__ void k(int *x, float *f) {
  std::fill(x, x + 4, std::clamp(x[5], 0, 9));
  std::swap(x[0], x[6]);
  x[1] = std::midpoint(x[2], x[7]) + std::countl_zero(unsigned(x[8]));
  *f = std::lerp(f[1], f[2], f[3]);
}
