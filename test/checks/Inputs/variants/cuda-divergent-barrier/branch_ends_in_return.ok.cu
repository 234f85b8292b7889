// nvcc: -std=c++17 -arch=sm_80 --extended-lambda
// The threads that skip the barrier return in the other branch.
__global__ void k(int *v) { if (threadIdx.x < 32) { v[0] = 1; __syncthreads(); } else { return; } }
void run(int *v) { k<<<1, 64>>>(v); }
