// nvcc: -std=c++17 -arch=sm_80 --extended-lambda
// One method allocates a private member, and another reads it on the host.
class B { float *d_; public: B(int n) { cudaMalloc(&d_, n * sizeof(float)); }
  float first() const { return d_[0]; }  // finds: cuda-device-pointer-on-host
  ~B() { cudaFree(d_); } };
float run() { B b(4); return b.first(); }
