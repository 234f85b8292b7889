// nvcc: -std=c++17 -arch=sm_80
#include <cooperative_groups.h>
#include <cooperative_groups/reduce.h>
#include <cuda_pipeline.h>
namespace cg = cooperative_groups;
__global__ void k(int *x) {
  __shared__ int s[32];
  __pipeline_memcpy_async(s + threadIdx.x, x, 4);
  __pipeline_commit();
  __pipeline_wait_prior(0);
  *x = cg::reduce(cg::coalesced_threads(), s[0], cg::plus<int>());
}
