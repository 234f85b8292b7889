// nvcc: -std=c++17 -arch=sm_80
#include <cstdio>
template <class T> __device__ void show(T v) { printf(sizeof(T) == 8 ? "%lld\n" : "%d\n", v); }
__global__ void k() { show(1); show(1LL); }
