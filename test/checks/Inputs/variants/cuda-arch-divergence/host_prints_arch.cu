// nvcc: -std=c++17 -arch=sm_80
#include <cstdio>
int main() {
#ifdef __CUDA_ARCH__  // finds: cuda-arch-divergence
  printf("built for %d\n", __CUDA_ARCH__);
#endif
}
