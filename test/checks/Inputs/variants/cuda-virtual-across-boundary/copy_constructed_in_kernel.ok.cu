// nvcc: -std=c++17 -arch=sm_80
struct Shape { __host__ __device__ virtual int sides() const { return 0; } };
__device__ int ask(const Shape &s) { return s.sides(); }
__global__ void use(Shape *s, int *out) { Shape local(*s); *out = ask(local); }
void run(int *out) {
  Shape h, *d;
  cudaMalloc(&d, sizeof h);
  cudaMemcpy(d, &h, sizeof h, cudaMemcpyHostToDevice);
  use<<<1, 1>>>(d, out);
}
