// nvcc: -std=c++17 -arch=sm_80 --extended-lambda
template <class F> __global__ void each(F f) { f(threadIdx.x); }
struct Field {
  float *data;
  Field() { cudaMalloc(&data, 128); }
  void zero() { each<<<1, 32>>>([=] __device__(int i) { data[i] = 0; }); }  // finds: cuda-lambda-capture
};
static Field field;
void step() { field.zero(); }
