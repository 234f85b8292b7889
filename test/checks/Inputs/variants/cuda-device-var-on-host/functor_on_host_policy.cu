// nvcc: -std=c++17 -arch=sm_80 --extended-lambda
// Thrust runs the functor on the host, where it reads constant memory.
#include <thrust/execution_policy.h>
#include <thrust/for_each.h>
__constant__ int bias;
struct F { __host__ __device__ void operator()(int &x) const {
  x += bias;  // finds: cuda-device-var-on-host
} };
void run(int *h) { thrust::for_each(thrust::host, h, h + 4, F()); }
