// nvcc: -std=c++17 -arch=sm_80
constexpr double Epsilon = 1e-9;
__device__ bool tiny(double x, const double &e = Epsilon) { return x < e; }  // finds: cuda-constexpr-ref
__global__ void k(double *x) { *x = tiny(*x); }
