// nvcc: -std=c++17 -arch=sm_80
// The pointer variable is also too small for the count, which is the same bug.
void upload(const float *h) {
  float *d;
  cudaMalloc(&d, 64 * sizeof(float));
  cudaMemcpy(&d, h, 64 * sizeof(float), cudaMemcpyHostToDevice);  // finds: cuda-memcpy-direction
}
