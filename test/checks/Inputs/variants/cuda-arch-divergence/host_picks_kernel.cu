// nvcc: -std=c++17 -arch=sm_80
__global__ void fast() {}
__global__ void slow() {}
void run() {
#if __CUDA_ARCH__ >= 700  // finds: cuda-arch-divergence
  fast<<<1, 1>>>();
#else
  slow<<<1, 1>>>();
#endif
}
