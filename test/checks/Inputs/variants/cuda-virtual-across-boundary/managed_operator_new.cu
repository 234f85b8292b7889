// nvcc: -std=c++17 -arch=sm_80
struct Managed { void *operator new(size_t n) { void *p; cudaMallocManaged(&p, n); return p; } };
struct Shape : Managed { __device__ virtual int sides() const { return 0; } };
__global__ void ask(Shape *s, int *out) { *out = s->sides(); }
void run(int *out) {
  Shape *s = new Shape;
  ask<<<1, 1>>>(s, out);  // finds: cuda-virtual-across-boundary
}
