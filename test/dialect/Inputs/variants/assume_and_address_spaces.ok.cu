// nvcc: -std=c++17 -arch=sm_80
__global__ void k(int *x) {
  __builtin_assume(__isGlobal(x));
  x = (int *)__builtin_assume_aligned(x, 16);
  __shared__ int s;
  *x = __cvta_generic_to_shared(&s) + __reduce_add_sync(~0u, *x) + __match_any_sync(~0u, *x) + __vimax3_s32(1, 2, *x);
}
