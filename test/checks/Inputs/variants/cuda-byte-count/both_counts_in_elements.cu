// nvcc: -std=c++17 -arch=sm_80 --extended-lambda
// Allocation and copy are both given the host array's number of elements.
void run(int n) { float *h = new float[n], *d;
  cudaMalloc(&d, n);
  cudaMemcpy(d, h, n, cudaMemcpyHostToDevice);  // finds: cuda-byte-count
}
