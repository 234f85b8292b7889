// nvcc: -std=c++20 -arch=sm_80 --expt-relaxed-constexpr
#include <optional>
#include <span>
__global__ void k(std::span<int> s, std::optional<int> o) { for (int &v : s.subspan(1)) v = o.value_or(s[0]); }
