// nvcc: -std=c++17 -arch=sm_80
#include <thrust/device_vector.h>
int main() {
  thrust::device_vector<int> v(4);
  int *p = thrust::raw_pointer_cast(v.data());
  return p[0];  // finds: cuda-device-pointer-on-host
}
