// nvcc: -std=c++17 -arch=sm_80
int main() {
  int *m, *d;
  cudaMallocManaged(&m, 16);
  cudaMalloc(&d, 16);
  cudaMemcpy(d, m, 16, cudaMemcpyHostToDevice);
  cudaMemcpy(d, m, 16, cudaMemcpyDeviceToDevice);
}
