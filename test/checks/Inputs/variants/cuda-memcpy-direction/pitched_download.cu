// nvcc: -std=c++17 -arch=sm_80
void run() {
  float h[4][4], *d;
  size_t pitch;
  cudaMallocPitch(&d, &pitch, 16, 4);
  cudaMemcpy2D(h, 16, d, pitch, 16, 4, cudaMemcpyHostToDevice);  // finds: cuda-memcpy-direction
}
