// nvcc: -std=c++17 -arch=sm_80
void upload(float weights[256], float *d) {
  cudaMemcpy(d, weights, sizeof(weights), cudaMemcpyHostToDevice);  // finds: cuda-byte-count
}
