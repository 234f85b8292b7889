// nvcc: -std=c++17 -arch=sm_80
#include <thrust/execution_policy.h>
#include <thrust/fill.h>
int main() {
  int h[8];
  thrust::fill(thrust::device, h, h + 8, 1);  // finds: cuda-host-pointer-on-device
}
