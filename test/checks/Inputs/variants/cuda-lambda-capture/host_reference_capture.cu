// nvcc: -std=c++17 -arch=sm_80 --extended-lambda
// A host-device lambda given to Thrust reads a vector's storage.
#include <thrust/execution_policy.h>
#include <thrust/for_each.h>
#include <vector>
void run(int *d) { std::vector<int> t(4); const int *p = t.data();
  thrust::for_each(thrust::device, d, d + 4, [=] __host__ __device__(int &x) { x = p[0]; });  // finds: cuda-lambda-capture
}
