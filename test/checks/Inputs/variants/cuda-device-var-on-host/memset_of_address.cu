// nvcc: -std=c++17 -arch=sm_80
__device__ int counter;
void reset() {
  cudaMemset(&counter, 0, sizeof counter);  // finds: cuda-device-var-on-host
}
