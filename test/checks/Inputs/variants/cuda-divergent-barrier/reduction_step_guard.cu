// nvcc: -std=c++17 -arch=sm_80 --extended-lambda
// The barrier of a tree reduction is inside the guard, with no launch in sight.
__global__ void k(int *v) { unsigned t = threadIdx.x; for (unsigned s = blockDim.x / 2; s > 0; s >>= 1) if (t < s) { v[t] += v[t + s];
  __syncthreads();  // finds: cuda-divergent-barrier
} }
