// nvcc: -std=c++17 -arch=sm_80 --extended-lambda
// A quarter of a buffer whose size has no sizeof.
void run() { float *d, h[256]; cudaMalloc(&d, 4096); cudaMemcpy(d, h, 1024, cudaMemcpyHostToDevice);
  const size_t bytes = 1 << 20; float *big, *src = (float *)malloc(bytes); cudaMalloc(&big, bytes);
  for (int i = 0; i < 4; ++i) cudaMemcpy(big + i * (bytes / 16), src, bytes / 4, cudaMemcpyHostToDevice);
  cudaMemset(big, 0, bytes / 4); }
