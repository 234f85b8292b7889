// nvcc: -std=c++17 -arch=sm_80
#include <memory>
__noinline__ __device__ int a() { return 1; }
__inline_hint__ __device__ int b() { return 2; }
__global__ void __maxnreg__(32) k(const __grid_constant__ int n, int *x) { *x = a() + b() + n; }
