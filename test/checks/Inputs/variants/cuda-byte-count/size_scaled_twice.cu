// nvcc: -std=c++17 -arch=sm_80
void run(const float *h, int n) {
  size_t bytes = n * sizeof(float);
  float *d;
  cudaMalloc(&d, bytes);
  cudaMemcpy(d, h, bytes * sizeof(float), cudaMemcpyHostToDevice);  // finds: cuda-byte-count
}
