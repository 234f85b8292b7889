// nvcc: -std=c++17 -arch=sm_80
struct Table { int v[3]; };
constexpr Table Offsets{{-1, 0, 1}};
__global__ void k(int *x) { constexpr Table t = Offsets; x[0] = t.v[threadIdx.x]; }
