// nvcc: -std=c++17 -arch=sm_80 --extended-lambda
// The object comes from make_shared, and a method calls another through this.
#include <memory>
template <class F> __global__ void each(F f) { f(); }
struct S { int n = 1; __device__ int get() const { return n; } void go(int *o) {
  each<<<1, 1>>>([=] __device__ { *o = get(); });  // finds: cuda-lambda-capture
} };
void run(int *o) { auto s = std::make_shared<S>(); s->go(o); }
