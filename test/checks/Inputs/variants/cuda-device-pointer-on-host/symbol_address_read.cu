// nvcc: -std=c++17 -arch=sm_80
__device__ int total;
int main() {
  int *p;
  cudaGetSymbolAddress((void **)&p, total);
  return *p;  // finds: cuda-device-pointer-on-host
}
