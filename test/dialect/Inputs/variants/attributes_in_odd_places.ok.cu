// nvcc: -std=c++17 -arch=sm_80 --extended-lambda
// Spaces and attributes where nvcc takes them.
struct __align__(16) A { float x; };
__device__ __forceinline__ static int f() { return 1; }
int __device__ __noinline__ g() { return 2; }
__global__ __launch_bounds__(64, 2) void k(const __grid_constant__ A a) { __shared__ alignas(16) int s[4]; volatile __shared__ int v; extern __shared__ __align__(8) char d[]; s[0] = v = d[0]; }
__global__ void __maxnreg__(32) m() { __builtin_assume(threadIdx.x < 4); }
