// nvcc: -std=c++17 -arch=sm_80
int main() {
  int h[4] = {}, *d;
  cudaMalloc(&d, sizeof h);
  cudaMemcpy(d, h, sizeof h, cudaMemcpyDefault);
  cudaMemcpy(h, d, sizeof h, cudaMemcpyDefault);
}
