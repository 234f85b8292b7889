// nvcc: -std=c++17 -arch=sm_80
void run() {
  float *h[2], **d;
  cudaMalloc(&d, sizeof h);
  cudaMemcpy(&d, h, sizeof d, cudaMemcpyHostToDevice);  // finds: cuda-memcpy-direction
}
