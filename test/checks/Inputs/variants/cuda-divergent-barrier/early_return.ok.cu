// nvcc: -std=c++17 -arch=sm_80
__global__ void k(int *x, int n) {
  if (threadIdx.x >= n) return;
  x[threadIdx.x] = 1;
  __syncthreads();
  x[threadIdx.x] += x[0];
}
void run(int *x) { k<<<1, 64>>>(x, 50); }
