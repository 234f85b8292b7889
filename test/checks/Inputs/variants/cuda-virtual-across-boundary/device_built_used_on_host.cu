// nvcc: -std=c++17 -arch=sm_80
#include <new>
struct Shape { __host__ __device__ virtual int sides() const { return 0; } };
__global__ void build(Shape *s) { new (s) Shape; }
int main() {
  Shape *s;
  cudaMallocManaged(&s, sizeof(Shape));
  build<<<1, 1>>>(s);
  cudaDeviceSynchronize();
  return s->sides();  // finds: cuda-virtual-across-boundary
}
