// nvcc: -std=c++17 -arch=sm_80
__global__ void k(int *x) {
  for (int i = 0; i < 8; ++i) {
    if (i > threadIdx.x) break;
    __syncthreads();  // finds: cuda-divergent-barrier
  }
  x[threadIdx.x] = x[0];
}
void run(int *x) { k<<<1, 64>>>(x); }
