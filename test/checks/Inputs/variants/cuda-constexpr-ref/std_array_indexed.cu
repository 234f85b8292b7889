// nvcc: -std=c++17 -arch=sm_80 --expt-relaxed-constexpr
#include <array>
constexpr std::array<int, 3> Offsets{-1, 0, 1};
__global__ void k(int *x) {
  x[threadIdx.x] = Offsets[threadIdx.x];  // finds: cuda-constexpr-ref
}
