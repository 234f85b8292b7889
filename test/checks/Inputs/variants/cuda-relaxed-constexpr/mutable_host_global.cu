// nvcc: -std=c++17 -arch=sm_80 --expt-relaxed-constexpr
int verbosity;
constexpr int level(int x) { return x < 0 ? verbosity : x; }
__global__ void k(int *x) {
  *x = level(*x);  // finds: cuda-relaxed-constexpr
}
