// nvcc: -std=c++17 -arch=sm_80
template <int N> __device__ void wait() { asm volatile("cp.async.wait_group %0;" ::"n"(N)); }
__global__ void k(unsigned *x, short h, double d) {
  asm volatile("{ .reg .pred p; setp.eq.u32 p, %1, 0; @p mov.u32 %0, %laneid; }" : "+r"(*x) : "r"(x[1]));
  asm volatile("// %0 %1 %2" ::"h"(h), "d"(d), "l"(x) : "memory");
  wait<0>();
}
