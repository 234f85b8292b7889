// nvcc: -std=c++17 -arch=sm_80 --extended-lambda
#include <vector>
int lookUp(int);
template <class F> __global__ void each(F f, int *x) { *x = f(*x); }
void run(int *x) {
  each<<<1, 1>>>([] __host__ __device__(int i) { return lookUp(i); }, x);  // finds: cuda-host-call-on-device
}
