// nvcc: -std=c++17 -arch=sm_80
#ifdef _MSC_VER
#define EMPTY_BASES __declspec(empty_bases)
#else
#define EMPTY_BASES
#endif
struct A {}; struct B {};
struct EMPTY_BASES Cell : A, B { int v; };
__global__ void k(Cell c, int *out) { *out = c.v; }
void run(Cell c, int *out) { k<<<1, 1>>>(c, out); }
