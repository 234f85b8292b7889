// nvcc: -std=c++17 -arch=sm_80
__global__ void k(int *x) {
  switch (threadIdx.x % 2) {
  case 0: x[0] = 1; __syncthreads(); break;  // finds: cuda-divergent-barrier
  default: x[1] = 1;
  }
  x[threadIdx.x] += x[0];
}
void run(int *x) { k<<<1, 64>>>(x); }
