// nvcc: -std=c++17 -arch=sm_80
#include <cstdio>
#include <iostream>
int main() {
  float *d;
  cudaMalloc(&d, 4 * sizeof *d);
  printf("%p %zu\n", (void *)&d[2], sizeof(d[0]));
  std::cout << d;
  cudaFree(d);
}
