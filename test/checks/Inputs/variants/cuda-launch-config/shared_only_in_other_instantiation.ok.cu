// nvcc: -std=c++17 -arch=sm_80
template <bool Staged> __global__ void k(float *x) {
  extern __shared__ float s[];
  float *p = Staged ? s : x;
  p[threadIdx.x] = 0;
}
void run(float *x) { k<false><<<1, 32>>>(x); k<true><<<1, 32, 128>>>(x); }
