// nvcc: -std=c++17 -arch=sm_80
struct Op { __host__ __device__ virtual int f() const = 0; };
struct One final : Op { __host__ __device__ int f() const override { return 1; } };
__global__ void k(One *op, int *x) { *x = op->f(); }
void run(int *x) {
  One h, *d;
  cudaMalloc(&d, sizeof h);
  cudaMemcpy(d, &h, sizeof h, cudaMemcpyHostToDevice);
  k<<<1, 1>>>(d, x);
}
