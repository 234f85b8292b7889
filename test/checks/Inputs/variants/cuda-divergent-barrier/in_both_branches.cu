// nvcc: -std=c++17 -arch=sm_80
__global__ void k(int *x) {
  if (threadIdx.x < 16) { x[0] = 1; __syncthreads(); }  // finds: cuda-divergent-barrier
  else { x[1] = 1; __syncthreads(); }
}
void run(int *x) { k<<<1, 64>>>(x); }
