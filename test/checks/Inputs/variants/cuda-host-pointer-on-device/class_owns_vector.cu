// nvcc: -std=c++17 -arch=sm_80 --extended-lambda
// A method launches with the storage of a member vector.
#include <vector>
__global__ void k(const int *p, int *o) { *o = p[0]; }
struct S { std::vector<int> v; void go(int *o) {
  k<<<1, 1>>>(&v[0], o);  // finds: cuda-host-pointer-on-device
} };
