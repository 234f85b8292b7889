// nvcc: -std=c++17 -arch=sm_80 --extended-lambda
struct A {}; struct B {};
struct Step : A, B { int by; };
template <class F> __global__ void each(F f) { f(); }
void run(Step s, int *x) {
  each<<<1, 1>>>([=] __device__ { *x += s.by; });  // finds: cuda-abi-layout
}
