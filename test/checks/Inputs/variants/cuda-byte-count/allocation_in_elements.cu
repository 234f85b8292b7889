// nvcc: -std=c++17 -arch=sm_80
__global__ void fill(float *x, int n) { if (threadIdx.x < n) x[threadIdx.x] = 1; }
void run(const float *h, int n) {
  float *d;
  cudaMalloc(&d, n);  // finds: cuda-byte-count
  cudaMemcpy(d, h, n * sizeof(float), cudaMemcpyHostToDevice);
  fill<<<1, 256>>>(d, n);
}
