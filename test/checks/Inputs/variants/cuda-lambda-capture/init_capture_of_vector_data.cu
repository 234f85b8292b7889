// nvcc: -std=c++17 -arch=sm_80 --extended-lambda
#include <vector>
template <class F> __global__ void each(F f) { f(threadIdx.x); }
int main() {
  std::vector<int> v(32);
  each<<<1, 32>>>([p = v.data()] __device__(int i) { p[i] = i; });  // finds: cuda-lambda-capture
}
