// nvcc: -std=c++17 -arch=sm_80
#include <vector>
template <class T> struct Managed {
  using value_type = T;
  T *allocate(size_t n) { T *p; cudaMallocManaged(&p, n * sizeof(T)); return p; }
  void deallocate(T *p, size_t) { cudaFree(p); }
};
__global__ void fill(int *p) { p[threadIdx.x] = 1; }
int main() {
  std::vector<int, Managed<int>> v(32);
  fill<<<1, 32>>>(v.data());
  cudaDeviceSynchronize();
}
