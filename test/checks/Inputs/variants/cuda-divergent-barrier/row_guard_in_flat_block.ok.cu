// nvcc: -std=c++17 -arch=sm_80
__global__ void k(int *x) {
  if (threadIdx.y == 0) { x[threadIdx.x] = 0; __syncthreads(); }
  for (int base = 0; base < 100; base += blockDim.x) { if (base + threadIdx.x < 100) x[base] = 1; __syncthreads(); }
}
void run(int *x) { k<<<1, 64>>>(x); }
