// nvcc: -std=c++17 -arch=sm_80
#include <new>
struct Shape { __host__ __device__ virtual int sides() const { return 0; } };
struct Square : Shape { __host__ __device__ int sides() const override { return 4; } };
__global__ void ask(Shape *s, int *out) { *out = s->sides(); }
void run(int *out) {
  void *p;
  cudaMallocManaged(&p, sizeof(Square));
  ask<<<1, 1>>>(new (p) Square, out);  // finds: cuda-virtual-across-boundary
}
