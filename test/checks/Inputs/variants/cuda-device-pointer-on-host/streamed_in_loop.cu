// nvcc: -std=c++17 -arch=sm_80 --extended-lambda
// The results are printed straight from device memory.
#include <iostream>
template <class T> T *make(int n) { T *p; if (cudaMalloc(&p, n * sizeof(T))) throw 1; return p; }
void run() { int *r = make<int>(4); for (int i = 0; i < 4; ++i)
  std::cout << r[i];  // finds: cuda-device-pointer-on-host
}
