// nvcc: -std=c++17 -arch=sm_80
#include <cuda/std/__algorithm/min.h>
inline constexpr unsigned char Cap = 200;
__global__ void k(unsigned char *x) {
  *x = cuda::std::min(*x, Cap);  // finds: cuda-constexpr-ref
}
