// nvcc: -std=c++17 -arch=sm_80
// A kernel that is called through a pointer does not run its body on the host.
__global__ void clear(float *p) { *p = 0; }
template <class F> void call(F f, float *p) { f(p); }
void run() {
  float *d;
  cudaMalloc(&d, sizeof(float));
  call(clear, d);
}
