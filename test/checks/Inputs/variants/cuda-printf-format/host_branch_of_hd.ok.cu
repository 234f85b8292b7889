// nvcc: -std=c++17 -arch=sm_80
#include <cstdio>
__host__ __device__ void show(size_t n) {
#ifdef __CUDA_ARCH__
  printf("%llu\n", (unsigned long long)n);
#else
  printf("%zu\n", n);
#endif
}
__global__ void k() { show(1); }
int main() { show(2); }
