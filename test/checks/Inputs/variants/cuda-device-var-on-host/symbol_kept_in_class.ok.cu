// nvcc: -std=c++17 -arch=sm_80
__constant__ float taps[4];
struct Symbol {
  const void *address;
  void set(const float *h) const { cudaMemcpyToSymbol(address, h, 16); }
};
void run(const float *h) { Symbol s{taps}; s.set(h); }
