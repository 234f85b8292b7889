// nvcc: -std=c++17 -arch=sm_80 --extended-lambda
// Threads that have returned are not waited for.
__global__ void k(int *v) { if (threadIdx.x >= 32) return; if (threadIdx.x < 32) __syncthreads();
  for (int i = 0; i < 4; ++i) { if (threadIdx.x == i) return; __syncthreads(); } }
void run(int *v) { k<<<1, 64>>>(v); }
