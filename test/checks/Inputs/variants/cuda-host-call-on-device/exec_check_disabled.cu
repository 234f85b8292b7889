// nvcc: -std=c++17 -arch=sm_80
struct Host { int operator()() const { return 1; } };
#pragma nv_exec_check_disable
template <class F> __host__ __device__ int call(F f) { return f(); }  // finds: cuda-host-call-on-device
__global__ void k(int *x) { *x = call(Host{}); }
