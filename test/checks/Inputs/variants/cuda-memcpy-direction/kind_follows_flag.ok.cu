// nvcc: -std=c++17 -arch=sm_80
void transfer(int *h, int *d, bool up) {
  cudaMemcpy(up ? d : h, up ? h : d, 16, up ? cudaMemcpyHostToDevice : cudaMemcpyDeviceToHost);
}
void run(bool up) {
  int h[4] = {}, *d;
  cudaMalloc(&d, sizeof h);
  transfer(h, d, true);
  transfer(h, d, false);
  transfer(h, d, up);
}
