// nvcc: -std=c++17 -arch=sm_80
#include <cuda_bf16.h>
#include <cuda_fp16.h>
#include <cuda_fp8.h>
__global__ void k(__half2 *h, __nv_bfloat16 *b, __nv_fp8_e4m3 *e) {
  atomicAdd(h, __hfma2(h[1], h[2], __shfl_xor_sync(~0u, h[3], 1)));
  *e = __nv_fp8_e4m3(hexp(*b) * __ldg(b + 1));
}
