// nvcc: -std=c++17 -arch=sm_80
#include <cooperative_groups.h>
namespace cg = cooperative_groups;
__global__ void k(int *x) {
  auto warp = cg::tiled_partition<32>(cg::this_thread_block());
  if (threadIdx.x < 32) { x[threadIdx.x] = 1; warp.sync(); __syncwarp(); }
}
void run(int *x) { k<<<1, 64>>>(x); }
