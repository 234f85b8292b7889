// nvcc: -std=c++17 -arch=sm_80 --extended-lambda
// The raw pointer of a device_vector is indexed on the host.
#include <thrust/device_vector.h>
int run() { thrust::device_vector<int> v(4); int *p = thrust::raw_pointer_cast(v.data());
  return p[0];  // finds: cuda-device-pointer-on-host
}
