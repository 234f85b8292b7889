// nvcc: -std=c++17 -arch=sm_80
#include <cstdlib>
#include <utility>
int main() {
  int *p, *h = (int *)malloc(4);
  cudaMalloc(&p, 4);
  cudaMemcpy(h, p, 4, cudaMemcpyDeviceToHost);
  std::swap(p, h);
  cudaFree(h);
  int v = *p;
  free(p);
  return v;
}
