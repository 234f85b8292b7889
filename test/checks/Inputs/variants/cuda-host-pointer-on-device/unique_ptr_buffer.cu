// nvcc: -std=c++17 -arch=sm_80
#include <memory>
__global__ void fill(int *p) { p[threadIdx.x] = 1; }
int main() {
  auto buffer = std::make_unique<int[]>(32);
  fill<<<1, 32>>>(buffer.get());  // finds: cuda-host-pointer-on-device
}
