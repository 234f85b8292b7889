// nvcc: -std=c++17 -arch=sm_80 --extended-lambda
template <class F> __global__ void each(F f) { f(threadIdx.x); }
struct Field {
  float scale = 2;
  void run(float *x) {
    const float &s = scale;
    each<<<1, 32>>>([=] __device__(int i) { x[i] *= s; });
  }
};
void run(float *x) { Field f; f.run(x); }
