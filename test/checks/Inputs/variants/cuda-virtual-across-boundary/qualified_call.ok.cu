// nvcc: -std=c++17 -arch=sm_80
struct Shape { __host__ __device__ virtual int sides() const { return 0; } };
__global__ void ask(Shape *s, int *out) { *out = s->Shape::sides(); }
void run(int *out) {
  Shape h, *d;
  cudaMalloc(&d, sizeof h);
  cudaMemcpy(d, &h, sizeof h, cudaMemcpyHostToDevice);
  ask<<<1, 1>>>(d, out);
}
