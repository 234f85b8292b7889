// nvcc: -std=c++17 -arch=sm_80
#if __CUDA_ARCH__ >= 800
#define MIN_BLOCKS 4
#else
#define MIN_BLOCKS 2
#endif
__global__ void __launch_bounds__(256, MIN_BLOCKS) k(int *x) { *x = MIN_BLOCKS; }
void run(int *x) { k<<<1, 256>>>(x); }
