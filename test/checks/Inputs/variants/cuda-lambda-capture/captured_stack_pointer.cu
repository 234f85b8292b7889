// nvcc: -std=c++17 -arch=sm_80 --extended-lambda
template <class F> __global__ void each(F f) { f(threadIdx.x); }
int main() {
  int table[32] = {}, *p = table;
  each<<<1, 32>>>([=] __device__(int i) { p[i] = i; });  // finds: cuda-lambda-capture
}
