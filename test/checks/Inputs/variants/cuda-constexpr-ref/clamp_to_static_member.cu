// nvcc: -std=c++17 -arch=sm_80 --expt-relaxed-constexpr
#include <algorithm>
struct Limits { static constexpr int Top = 255; };
__global__ void k(int *x) {
  *x = std::clamp(*x, 0, Limits::Top);  // finds: cuda-constexpr-ref
}
