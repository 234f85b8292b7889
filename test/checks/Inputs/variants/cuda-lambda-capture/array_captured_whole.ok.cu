// nvcc: -std=c++17 -arch=sm_80 --extended-lambda
template <class F> __global__ void each(F f) { f(threadIdx.x); }
void run(int *x) {
  int table[4] = {1, 2, 3, 4};
  each<<<1, 4>>>([=] __device__(int i) { x[i] = table[i]; });
}
