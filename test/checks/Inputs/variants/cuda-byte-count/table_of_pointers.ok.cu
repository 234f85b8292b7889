// nvcc: -std=c++17 -arch=sm_80
void run(int n) {
  float *h[8] = {}, **d;
  cudaMalloc(&d, 8 * sizeof(float *));
  cudaMemcpy(d, h, sizeof h, cudaMemcpyHostToDevice);
  cudaMemset(d, 0.0f, sizeof h);
}
