// nvcc: -std=c++17 -arch=sm_80 --extended-lambda
#include <thrust/execution_policy.h>
#include <thrust/for_each.h>
struct Scaler {
  float factor = 2;
  void apply(float *x, int n) {
    thrust::for_each(thrust::device, x, x + n, [=] __device__(float &v) { v *= factor; });  // finds: cuda-lambda-capture
  }
};
void run(float *x) { Scaler s; s.apply(x, 8); }
