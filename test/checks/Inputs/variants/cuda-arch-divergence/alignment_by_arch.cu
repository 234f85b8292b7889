// nvcc: -std=c++17 -arch=sm_80
#ifdef __CUDA_ARCH__
#define ALIGNED __align__(16)
#else
#define ALIGNED
#endif
struct ALIGNED Vec { float x, y, z; };  // finds: cuda-arch-divergence
__global__ void k(Vec *v) { v[1].x = 1; }
void run(Vec *v) { v[1].x = 0; k<<<1, 1>>>(v); }
