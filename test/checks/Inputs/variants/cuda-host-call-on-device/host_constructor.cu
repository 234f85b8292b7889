// nvcc: -std=c++17 -arch=sm_80
struct Vec { float x; Vec(float v) : x(v) {} };
template <class T> __host__ __device__ T make() { return T(1); }  // finds: cuda-host-call-on-device
__global__ void k(float *x) { *x = make<Vec>().x; }
