// nvcc: -std=c++17 -arch=sm_80
struct Shape { __device__ virtual int sides() const = 0; };
struct Square : Shape { __device__ int sides() const override { return 4; } };
__global__ void build(Shape **s) { *s = new Square; }
__global__ void ask(Shape **s, int *out) { *out = (*s)->sides(); }
void run(int *out) {
  Shape **s;
  cudaMalloc(&s, sizeof *s);
  build<<<1, 1>>>(s);
  ask<<<1, 1>>>(s, out);
}
