// nvcc: -std=c++17 -arch=sm_80
struct A {}; struct B : A {};
struct alignas(16) Cell : B { float3 v; char c; };
__global__ void k(Cell c, float *out) { *out = c.v.x; }
void run(Cell c, float *out) { k<<<1, 1>>>(c, out); }
