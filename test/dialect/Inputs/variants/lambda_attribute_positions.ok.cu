// nvcc: -std=c++17 -arch=sm_80 --extended-lambda
template <class F> __global__ void each(F f) { f(1); }
void run(int *x) {
  each<<<1, 1>>>([=] __device__(int i) mutable -> void { x += i; });
  each<<<1, 1>>>([=] __host__ __device__(int i) noexcept { *x = i; });
}
