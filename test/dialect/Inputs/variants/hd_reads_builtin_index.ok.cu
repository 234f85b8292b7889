// nvcc: -std=c++17 -arch=sm_80
__host__ __device__ int lane() {
#ifdef __CUDA_ARCH__
  return threadIdx.x % warpSize;
#else
  return 0;
#endif
}
template <class T> __host__ __device__ T sync(T v) { return v; }
__global__ void k(int *x) { *x = sync(lane()); }
