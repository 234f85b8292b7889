// nvcc: -std=c++17 -arch=sm_80 --extended-lambda
// An explicit specialisation of a kernel, and the register keyword.
template <class T> __global__ void k(T) {}
template <> __global__ void k<int>(int) {}
struct S { template <class T> __device__ void f(T) {} static __device__ void g(); };
__device__ float half_of(float x) { return x * 0.5F; }
__global__ void t(float *o) { register float r = 1; *o = half_of(r); __syncthreads_count(1); __threadfence(); }
