// nvcc: -std=c++17 -arch=sm_80
#if __CUDA_ARCH__ >= 700
#define TAPS 64
#else
#define TAPS 32
#endif
__constant__ float taps[TAPS];  // finds: cuda-arch-divergence
__global__ void k(float *x) { *x = taps[TAPS - 1]; }
void set(const float *h) { cudaMemcpyToSymbol(taps, h, sizeof taps); }
