// nvcc: -std=c++17 -arch=sm_80 --extended-lambda
template <class F> __global__ void each(F f) { f(threadIdx.x); }
struct Managed { void *operator new(size_t n) { void *p; cudaMallocManaged(&p, n); return p; } };
struct Field : Managed {
  float data[32];
  void zero() { each<<<1, 32>>>([this] __device__(int i) { data[i] = 0; }); }
};
int main() { (new Field)->zero(); }
