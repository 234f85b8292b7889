// nvcc: -std=c++17 -arch=sm_80
void release(int);
struct Guard { int id; ~Guard() { release(id); } };
template <class T> __host__ __device__ void scoped() { T guard{1}; }  // finds: cuda-host-call-on-device
__global__ void k() { scoped<Guard>(); }
