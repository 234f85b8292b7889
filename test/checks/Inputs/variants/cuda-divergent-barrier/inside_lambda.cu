// nvcc: -std=c++17 -arch=sm_80
__global__ void k(int *x) {
  auto step = [&] { x[threadIdx.x] = 0; __syncthreads(); };  // finds: cuda-divergent-barrier
  const bool leader = threadIdx.x == 0;
  if (leader) step();
  x[0] += 1;
}
void run(int *x) { k<<<1, 64>>>(x); }
