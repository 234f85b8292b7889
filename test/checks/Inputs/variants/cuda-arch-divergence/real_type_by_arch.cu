// nvcc: -std=c++17 -arch=sm_80
#if __CUDA_ARCH__ >= 600
typedef double real;
#else
typedef float real;
#endif
__global__ void k(real *x) { *x = 1; }  // finds: cuda-arch-divergence
void run(real *x) { k<<<1, 1>>>(x); }
