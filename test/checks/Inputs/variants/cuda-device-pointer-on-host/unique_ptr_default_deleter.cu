// nvcc: -std=c++17 -arch=sm_80
#include <memory>
int main() {
  float *d;
  cudaMalloc(&d, 64);
  std::unique_ptr<float[]> owner(d);  // finds: cuda-device-pointer-on-host
}
