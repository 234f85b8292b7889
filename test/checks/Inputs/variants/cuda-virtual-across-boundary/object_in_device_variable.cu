// nvcc: -std=c++17 -arch=sm_80
struct Op { __host__ __device__ virtual int f() const { return 0; } };
__device__ Op *current;
__global__ void k(int *x) { *x = current->f(); }
void run(int *x) {
  Op h, *d;
  cudaMalloc(&d, sizeof h);
  cudaMemcpy(d, &h, sizeof h, cudaMemcpyHostToDevice);
  cudaMemcpyToSymbol(current, &d, sizeof d);
  k<<<1, 1>>>(x);  // finds: cuda-virtual-across-boundary
}
