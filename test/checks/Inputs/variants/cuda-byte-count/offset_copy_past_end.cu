// nvcc: -std=c++17 -arch=sm_80
void run(const int *h) {
  int *d;
  cudaMalloc(&d, 100 * sizeof(int));
  cudaMemcpy(d + 50, h, 100 * sizeof(int), cudaMemcpyHostToDevice);  // finds: cuda-byte-count
}
