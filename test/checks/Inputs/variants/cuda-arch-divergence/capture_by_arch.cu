// nvcc: -std=c++17 -arch=sm_80 --extended-lambda
template <class F> __global__ void each(F f) { f(); }
void run(int *x, int a) {
  each<<<1, 1>>>([=] __host__ __device__ {  // finds: cuda-arch-divergence
#ifdef __CUDA_ARCH__
    *x = a;
#endif
  });
}
