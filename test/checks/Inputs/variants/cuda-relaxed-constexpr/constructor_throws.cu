// nvcc: -std=c++17 -arch=sm_80 --expt-relaxed-constexpr
#include <stdexcept>
struct Even { int v; constexpr Even(int n) : v(n) { if (n % 2) throw std::invalid_argument("odd"); } };
__global__ void k(int *x) {
  Even e(*x);  // finds: cuda-relaxed-constexpr
  *x = e.v;
}
