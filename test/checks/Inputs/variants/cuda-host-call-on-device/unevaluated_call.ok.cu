// nvcc: -std=c++17 -arch=sm_80
double onHost(int);
template <class T> __host__ __device__ auto zero(T v) { return decltype(onHost(v))(sizeof(onHost(v))); }
__global__ void k(double *x) { *x = zero(1); }
