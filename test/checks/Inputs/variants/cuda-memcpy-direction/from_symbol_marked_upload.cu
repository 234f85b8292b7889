// nvcc: -std=c++17 -arch=sm_80
__device__ int total;
int main() {
  int h;
  cudaMemcpyFromSymbol(&h, total, sizeof h, 0, cudaMemcpyHostToDevice);  // finds: cuda-memcpy-direction
  return h;
}
