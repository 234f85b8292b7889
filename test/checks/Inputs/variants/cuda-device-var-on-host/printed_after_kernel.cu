// nvcc: -std=c++17 -arch=sm_80
#include <iostream>
namespace stats { __device__ unsigned hits; }
int main() {
  std::cout << stats::hits;  // finds: cuda-device-var-on-host
}
