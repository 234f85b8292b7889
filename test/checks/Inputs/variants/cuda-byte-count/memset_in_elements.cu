// nvcc: -std=c++17 -arch=sm_80
void run(int w, int h) {
  float *d;
  cudaMalloc(&d, w * h * sizeof(float));
  cudaMemsetAsync(d, 0, w * h);  // finds: cuda-byte-count
}
