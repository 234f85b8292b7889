// nvcc: -std=c++17 -arch=sm_80
#include <cstdio>
void run() {
#if !defined(__CUDA_ARCH__) || __CUDA_ARCH__ >= 700
  puts("tensor cores");
#endif
#ifdef __CUDA_ARCH_LIST__
  puts("list");
#endif
}
