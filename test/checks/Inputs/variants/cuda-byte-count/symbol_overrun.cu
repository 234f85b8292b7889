// nvcc: -std=c++17 -arch=sm_80
__constant__ float taps[16];
void set() {
  float h[32] = {};
  cudaMemcpyToSymbol(taps, h, sizeof h);  // finds: cuda-byte-count
}
