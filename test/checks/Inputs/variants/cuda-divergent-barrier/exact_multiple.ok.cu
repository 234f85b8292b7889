// nvcc: -std=c++17 -arch=sm_80 --extended-lambda
// The bound is a multiple of the block, and the uniform loop has an inner guard.
__global__ void k(int *v, int n) { int i = blockIdx.x * blockDim.x + threadIdx.x;
  if (i < n) { v[i] = 1; __syncthreads(); }
  for (int j = threadIdx.x; j < n; j += blockDim.x) __syncthreads();
  for (int s = blockDim.x / 2; s; s >>= 1) { if (threadIdx.x < s) v[i] += s; __syncthreads(); } }
void run(int *v) { k<<<4, 64>>>(v, 256); }
