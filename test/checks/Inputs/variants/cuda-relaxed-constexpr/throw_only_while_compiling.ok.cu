// nvcc: -std=c++20 -arch=sm_80 --expt-relaxed-constexpr
#include <type_traits>
constexpr int half(int n) { if (std::is_constant_evaluated() && n % 2) throw "odd"; return n / 2; }
__global__ void k(int *x) { *x = half(*x); }
