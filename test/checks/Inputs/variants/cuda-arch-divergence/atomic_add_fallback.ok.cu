// nvcc: -std=c++17 -arch=sm_80
#if defined(__CUDA_ARCH__) && __CUDA_ARCH__ < 600
__device__ double atomicAdd(double *p, double v) { return *p += v; }
#endif
__global__ void k(double *x) { atomicAdd(x, 1.0); }
void run(double *x) { k<<<1, 1>>>(x); }
