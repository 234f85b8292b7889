// nvcc: -std=c++17 -arch=sm_80
#include <array>
__global__ void fill(int *p) { p[threadIdx.x] = 1; }
int main() {
  std::array<int, 32> a{};
  fill<<<1, 32>>>(&a[0]);  // finds: cuda-host-pointer-on-device
}
