// nvcc: -std=c++17 -arch=sm_80
void run(const float *h, size_t bytes) {
  float *d;
  cudaMalloc(&d, bytes);
  cudaMemcpy(d, h, bytes, cudaMemcpyHostToDevice);
}
