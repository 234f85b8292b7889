// nvcc: -std=c++17 -arch=sm_80 --expt-relaxed-constexpr
#include <numeric>
__global__ void k(int *x) {
  x[0] = std::gcd(x[1], x[2]);  // finds: cuda-relaxed-constexpr
}
