// nvcc: -std=c++17 -arch=sm_80
__device__ void publish(int *x) { *x = 1; __syncthreads(); }  // finds: cuda-divergent-barrier
__global__ void k(int *x) {
  if (threadIdx.x / warpSize == 0) publish(x);
  x[threadIdx.x + 1] = *x;
}
void run(int *x) { k<<<1, 128>>>(x); }
