// nvcc: -std=c++17 -arch=sm_80 --extended-lambda
template <class F> __global__ void each(F f) { f(threadIdx.x); }
struct Grid {
  int width = 4;
  __host__ __device__ int at(int i) const { return i * width; }
  void run(int *x) { each<<<1, 4>>>([this, x] __device__(int i) { x[i] = at(i); }); }  // finds: cuda-lambda-capture
};
void run(int *x) { (new Grid)->run(x); }
