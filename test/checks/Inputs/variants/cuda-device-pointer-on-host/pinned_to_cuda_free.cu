// nvcc: -std=c++17 -arch=sm_80
int main() {
  float *p;
  cudaHostAlloc(&p, 64, cudaHostAllocDefault);
  cudaFree(p);  // finds: cuda-device-pointer-on-host
}
