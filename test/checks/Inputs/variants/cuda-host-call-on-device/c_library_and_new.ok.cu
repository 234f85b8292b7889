// nvcc: -std=c++17 -arch=sm_80 --extended-lambda
// What the device has of the C library.
#include <cassert>
#include <cmath>
#include <cstring>
#include <initializer_list>
template <class T> __host__ __device__ T f(T v) { assert(v > 0); T *p = new T(v); T q; memcpy(&q, p, sizeof q); memset(p, 0, 1); delete p; free(malloc(1));
  for (T x : {v, q}) q += x; return std::pow(q, T(2)) + std::abs(q) + fmin(q, v) + abs(1) + clock() + std::isnan(q) + erfinv(q) + min(q, v) + std::move(q); }
__global__ void k(float *o) { *o = f(*o); }
