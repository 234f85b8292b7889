// nvcc: -std=c++17 -arch=sm_80 --extended-lambda
// sizeof an array parameter is the size of a pointer.
void run(float a[64]) { float *d; cudaMalloc(&d, 64 * sizeof(float));
  cudaMemcpy(d, a, sizeof(a), cudaMemcpyHostToDevice);  // finds: cuda-byte-count
}
