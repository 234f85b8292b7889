// nvcc: -std=c++17 -arch=sm_80 --extended-lambda
// The same with a constant.
void run() { const int N = 100; float h[N], *d;
  cudaMalloc(&d, N);
  cudaMemcpy(d, h, N, cudaMemcpyHostToDevice);  // finds: cuda-byte-count
}
