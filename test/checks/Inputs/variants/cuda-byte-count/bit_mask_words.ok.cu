// nvcc: -std=c++17 -arch=sm_80
void run(int bits) {
  unsigned *mask;
  cudaMalloc(&mask, (bits + 31) / 32 * 4);
  cudaMemset(mask, ~0, (bits + 7) / 8);
}
