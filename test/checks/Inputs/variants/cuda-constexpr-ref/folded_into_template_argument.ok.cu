// nvcc: -std=c++17 -arch=sm_80 --expt-relaxed-constexpr
#include <algorithm>
constexpr int A = 8, B = 16;
__global__ void k(int *x) { __shared__ int s[std::max(A, B)]; s[threadIdx.x] = std::min(A, B); *x = s[0]; }
