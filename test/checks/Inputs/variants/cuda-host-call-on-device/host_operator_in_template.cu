// nvcc: -std=c++17 -arch=sm_80
struct Money { int cents; };
Money operator+(Money a, Money b) { return {a.cents + b.cents}; }
template <class T> __host__ __device__ T sum(T a, T b) { return a + b; }  // finds: cuda-host-call-on-device
__global__ void k(Money *m) { m[0] = sum(m[1], m[2]); }
