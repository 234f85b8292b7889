// nvcc: -std=c++17 -arch=sm_80
#include <utility>
__global__ void k(int *x) { int v = std::move(*x); *x = std::forward<int>(v); }
