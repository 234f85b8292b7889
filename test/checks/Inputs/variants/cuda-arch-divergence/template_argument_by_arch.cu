// nvcc: -std=c++17 -arch=sm_80
#if __CUDA_ARCH__ >= 800
constexpr int Stages = 4;
#else
constexpr int Stages = 2;
#endif
template <int N> __global__ void k(int *x) { *x = N; }
void run(int *x) {
  k<Stages><<<1, 1>>>(x);  // finds: cuda-arch-divergence
}
