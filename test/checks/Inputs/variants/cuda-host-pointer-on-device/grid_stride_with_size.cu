// nvcc: -std=c++17 -arch=sm_80
#include <cstdlib>
__global__ void add(int n, const float *x, float *y) {
  for (int i = blockIdx.x * blockDim.x + threadIdx.x; i < n; i += blockDim.x * gridDim.x) y[i] += x[i];
}
int main(int, char **argv) {
  int n = atoi(argv[1]);
  float *x = (float *)calloc(n, sizeof(float)), *y;
  if (!x || cudaMalloc(&y, n * sizeof(float)) != cudaSuccess) return 1;
  for (int step = 0; step < 10; ++step)
    add<<<(n + 255) / 256, 256>>>(n, x, y);  // finds: cuda-host-pointer-on-device
}
