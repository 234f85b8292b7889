// nvcc: -std=c++17 -arch=sm_80
struct Vec {
  float x;
#ifdef __CUDA_ARCH__
  __device__ float root() const { return __fsqrt_rn(x); }
#else
  float root() const { return sqrtf(x); }
#endif
};
__global__ void k(Vec v, float *x) { *x = v.x; }
void run(Vec v, float *x) { k<<<1, 1>>>(v, x); }
