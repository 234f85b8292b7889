// nvcc: -std=c++20 -arch=sm_80
#include <bit>
__global__ void k(float *x, unsigned *out) {
  *out = std::bit_cast<unsigned>(*x);  // finds: cuda-relaxed-constexpr
}
