// nvcc: -std=c++17 -arch=sm_80 --expt-relaxed-constexpr
#include <string_view>
__global__ void k(const char *s, size_t *out) {
  *out = std::string_view(s, 8).find('x');  // finds: cuda-relaxed-constexpr
}
