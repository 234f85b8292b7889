// nvcc: -std=c++17 -arch=sm_80
struct Pod { int a = 1; Pod() = default; };
struct Outer { Pod p[2]; };
template <class T> __host__ __device__ T copy(const T &v) { T w; w = v; return w; }
__global__ void k(Outer *o) { o[0] = copy(o[1]); }
