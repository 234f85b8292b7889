// nvcc: -std=c++17 -arch=sm_80
// CUDA 12.0 defines __noinline__ as a macro, and libstdc++ 12 uses it as an attribute.
#include <memory>
__noinline__ __device__ int one() { return 1; }
__global__ void k(int *x) { *x = one(); }
