// nvcc: -std=c++17 -arch=sm_80
__global__ void k(int *x) {
  int work = threadIdx.x;
  while (__syncthreads_or(work > 0)) { --work; __syncthreads(); }
  *x = work;
}
void run(int *x) { k<<<1, 64>>>(x); }
