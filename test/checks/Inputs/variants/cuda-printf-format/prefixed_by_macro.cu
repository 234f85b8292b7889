// nvcc: -std=c++17 -arch=sm_80
#include <cstdio>
#define LOG(format, ...) printf("[%s:%d] " format "\n", __FILE__, __LINE__, ##__VA_ARGS__)
__global__ void k(size_t n) {
  LOG("start");
  LOG("n = %zx", n);  // finds: cuda-printf-format
}
