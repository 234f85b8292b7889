// nvcc: -std=c++17 -arch=sm_80
// Two operands of inline PTX have no comma between them, and device code uses typeof.
__global__ void k(unsigned *p, unsigned v) {
  typeof(v) copy = v;
  asm volatile("st.global.u32 [%1], %0;" ::"r"(copy) "l"(p) : "memory");
}
