// nvcc: -std=c++17 -arch=sm_80
__global__ void k(int *x, int n) {
  for (int i = threadIdx.x; i < n; i += blockDim.x) { x[i] = 0; __syncthreads(); }
}
void run(int *x) { k<<<1, 64>>>(x, 256); }
