// nvcc: -std=c++17 -arch=sm_80
#include <cooperative_groups.h>
__global__ void k(int *x) {
  auto block = cooperative_groups::this_thread_block();
  if (block.thread_rank() < 32) { x[0] = 1; block.sync(); }  // finds: cuda-divergent-barrier
  x[threadIdx.x] = x[0];
}
void run(int *x) { k<<<1, 128>>>(x); }
