// nvcc: -std=c++17 -arch=sm_80 --expt-relaxed-constexpr
#include <variant>
__global__ void k(std::variant<int, float> *v, int *out) {
  *out = std::get<int>(*v);  // finds: cuda-relaxed-constexpr
}
