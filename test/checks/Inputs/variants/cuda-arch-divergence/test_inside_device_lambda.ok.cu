// nvcc: -std=c++17 -arch=sm_80 --extended-lambda
template <class F> __global__ void each(F f) { f(); }
template <class T> void run(T *x) {
  each<<<1, 1>>>([x] __device__ {
#if __CUDA_ARCH__ >= 700
    __nanosleep(1);
#endif
    *x = 1;
  });
}
template void run(int *);
