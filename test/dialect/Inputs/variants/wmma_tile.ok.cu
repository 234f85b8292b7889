// nvcc: -std=c++17 -arch=sm_80
#include <mma.h>
using namespace nvcuda::wmma;
__global__ void k(const half *p, float *out) {
  fragment<matrix_a, 16, 16, 16, half, row_major> a;
  fragment<matrix_b, 16, 16, 16, half, col_major> b;
  fragment<accumulator, 16, 16, 16, float> c;
  fill_fragment(c, 0.f);
  load_matrix_sync(a, p, 16);
  load_matrix_sync(b, p, 16);
  mma_sync(c, a, b, c);
  store_matrix_sync(out, c, 16, mem_row_major);
}
