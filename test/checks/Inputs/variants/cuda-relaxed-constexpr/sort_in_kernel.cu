// nvcc: -std=c++20 -arch=sm_80 --expt-relaxed-constexpr
#include <algorithm>
__global__ void k(int *x, int n) {
  std::sort(x, x + n);  // finds: cuda-relaxed-constexpr
}
