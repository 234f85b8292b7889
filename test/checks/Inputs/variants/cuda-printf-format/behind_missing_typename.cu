// nvcc: -std=c++17 -arch=sm_80
// The bugs are in and after a constructor call whose type lacks its `typename`.
#include <cstdio>
template <class T> struct Logger {
  __device__ Logger(T value) { printf("%d\n", value); }  // finds: cuda-printf-format
};
template <class T> struct Traits { using Type = Logger<T>; };

template <class T> __device__ void log(T value) {
  auto logger = Traits<T>::Type(value);
  printf("%s\n", value);  // finds: cuda-printf-format
}

__global__ void run() { log<double>(1.0); }
