// nvcc: -std=c++17 -arch=sm_80
#include <cstdlib>
struct Matrix { int n; float *data; };
__global__ void zero(Matrix *m) { m->data[threadIdx.x] = 0; }
int main() {
  Matrix h{32, (float *)malloc(128)}, *d;
  cudaMalloc(&d, sizeof h);
  cudaMemcpy(d, &h, sizeof h, cudaMemcpyHostToDevice);
  zero<<<1, 32>>>(d);  // finds: cuda-host-pointer-on-device
}
