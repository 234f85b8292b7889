// nvcc: -std=c++17 -arch=sm_80
__global__ void k(int *x) {
  int n = 0;
  if (threadIdx.x & 1) n = __syncthreads_count(x[threadIdx.x]);  // finds: cuda-divergent-barrier
  x[threadIdx.x] = n;
}
