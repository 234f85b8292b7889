// nvcc: -std=c++17 -arch=sm_80
__constant__ float taps[4];
int main() {
  float *d;
  cudaMalloc(&d, sizeof taps);
  cudaMemcpyToSymbol(taps, d, sizeof taps, 0, cudaMemcpyDeviceToDevice);
}
