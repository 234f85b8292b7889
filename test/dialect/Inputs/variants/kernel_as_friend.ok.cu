// nvcc: -std=c++17 -arch=sm_80
class Grid {
  int n = 0;
  friend __global__ void k(Grid);
  template <class T> friend __global__ void t(Grid, T);
};
__global__ void k(Grid g) { ++g.n; }
template <class T> __global__ void t(Grid g, T) { ++g.n; }
void run() { t<<<1, 1>>>(Grid(), 1); }
