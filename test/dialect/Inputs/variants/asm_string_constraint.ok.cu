// nvcc: -std=c++17 -arch=sm_80
constexpr char Rounding[] = ".rn";
__global__ void k(float *x) { asm("add%1.f32 %0, %0, %0;" : "+f"(*x) : "C"(Rounding)); }
