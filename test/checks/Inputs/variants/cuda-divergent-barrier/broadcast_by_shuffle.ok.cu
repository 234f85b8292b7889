// nvcc: -std=c++17 -arch=sm_80
__global__ void k(int *x) {
  int first = __shfl_sync(~0u, threadIdx.x, 0);
  if (first == 0) __syncthreads();
  *x = first;
}
void run(int *x) { k<<<1, 32>>>(x); }
