// The build runs the linter on this folder to learn which of Clang's code is
// hot. So these files use what projects use, and are never compiled.
#pragma once

#include <algorithm>
#include <chrono>
#include <cooperative_groups.h>
#include <cuda_fp16.h>
#include <iostream>
#include <map>
#include <memory>
#include <random>
#include <vector>

#define CHECK(call)                                                            \
  do {                                                                         \
    if (const cudaError_t status = (call); status != cudaSuccess) {            \
      std::cerr << cudaGetErrorString(status) << '\n';                         \
      std::exit(1);                                                            \
    }                                                                          \
  } while (0)

#if __CUDA_ARCH__ >= 700
constexpr int Unroll = 4;
#else
constexpr int Unroll = 2;
#endif

template <class T> struct Particle {
  T mass;
  int cell;
  __host__ __device__ bool operator<(const Particle &other) const {
    return cell < other.cell;
  }
};

template <int Size, class T> __global__ void total(const T *in, T *out, int n) {
  __shared__ T tile[Size];
  const int i = blockIdx.x * Size + threadIdx.x;
  tile[threadIdx.x] = i < n ? in[i] : T();
  for (int step = Size / 2; step > 0; step /= 2) {
    cooperative_groups::this_thread_block().sync();
    if (threadIdx.x < step)
      tile[threadIdx.x] += tile[threadIdx.x + step];
  }
  if (threadIdx.x == 0)
    atomicAdd(out, tile[0] * Unroll);
}
