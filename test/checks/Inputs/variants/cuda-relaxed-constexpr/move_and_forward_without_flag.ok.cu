// nvcc: -std=c++17 -arch=sm_80
#include <limits>
#include <utility>
__global__ void k(int *x) { constexpr int Top = std::numeric_limits<int>::max(); int v = std::move(*x); *x = std::forward<int>(v) & Top; }
