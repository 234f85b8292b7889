// nvcc: -std=c++17 -arch=sm_80
__device__ int flag;
void set(const int *h) {
  cudaMemcpyToSymbolAsync((const void *)&flag, h, sizeof *h);  // finds: cuda-device-var-on-host
}
