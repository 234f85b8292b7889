// nvcc: -std=c++17 -arch=sm_80
struct A {}; struct B {};
struct Cell : A, B { int v; };
__global__ void k(int *out) { __shared__ Cell c[2]; c[0].v = 1; *out = c[0].v; }
void run(int *out) { k<<<1, 1>>>(out); }
