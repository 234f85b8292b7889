// nvcc: -std=c++17 -arch=sm_80 --expt-relaxed-constexpr
#include <limits>
#include <tuple>
__global__ void k(int *x) {
  auto [a, b] = std::make_pair(x[0], x[1]);
  *x = std::get<1>(std::make_tuple(a, b)) + std::numeric_limits<short>::max();
}
