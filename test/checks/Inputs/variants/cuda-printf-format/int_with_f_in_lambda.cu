// nvcc: -std=c++17 -arch=sm_80 --extended-lambda
#include <cstdio>
template <class F> __global__ void each(F f) { f(1); }
void run() {
  each<<<1, 1>>>([] __device__(auto i) { printf("%5.2f\n", i); });  // finds: cuda-printf-format
}
