// nvcc: -std=c++17 -arch=sm_80
void run(int n) {
  double *d;
  cudaMalloc((void **)&d, n * sizeof(float));  // finds: cuda-byte-count
}
