// nvcc: -std=c++17 -arch=sm_80
constexpr int Width = 4;
template <int N> __global__ void k(int *x) {
#pragma unroll (N > 8 ? 1 : N)
  for (int i = 0; i < N; ++i) x[i] = 0;
#pragma unroll Width
  for (int i = 0; i < N; ++i) x[i] = 1;
#pragma unroll 0
  for (int i = 0; i < N; ++i) x[i] = 2;
}
template __global__ void k<4>(int *);
