// nvcc: -std=c++17 -arch=sm_80
#include <array>
struct A {}; struct B {};
struct Cell : A, B { int v; };
__global__ void k(std::array<Cell, 2> cells, int *out) { *out = ((Cell *)&cells)[1].v; }
void run(std::array<Cell, 2> cells, int *out) {
  k<<<1, 1>>>(cells, out);  // finds: cuda-abi-layout
}
