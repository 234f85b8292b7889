// nvcc: -std=c++17 -arch=sm_80
__global__ void k(unsigned *count) {
  __shared__ bool last;
  if (threadIdx.x == 0) last = atomicInc(count, gridDim.x) == gridDim.x - 1;
  __syncthreads();
  if (last) { count[threadIdx.x + 1] = 0; __syncthreads(); }
}
void run(unsigned *c) { k<<<8, 64>>>(c); }
