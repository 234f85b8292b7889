// nvcc: -std=c++17 -arch=sm_80
int main() {
  int result, *d;
  cudaMalloc(&d, 64 * sizeof(int));
  cudaMemcpy(&result, d, 64 * sizeof(int), cudaMemcpyDeviceToHost);  // finds: cuda-byte-count
  return result;
}
