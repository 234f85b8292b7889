// nvcc: -std=c++17 -arch=sm_80
template <class T> __global__ void k(T *);
template <class T> __global__ void k(T *x) { *x = 0; }
template <> __global__ void k<int>(int *x) { *x = 1; }
__host__ __device__ int twice(int);
int twice(int v) { return 2 * v; }
__global__ void use(int *x) { *x = twice(*x); }
