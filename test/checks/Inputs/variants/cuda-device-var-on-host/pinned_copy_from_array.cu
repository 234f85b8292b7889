// nvcc: -std=c++17 -arch=sm_80
__device__ float results[8];
void fetch(float *h) {
  cudaMemcpy(h, results, sizeof results, cudaMemcpyDeviceToHost);  // finds: cuda-device-var-on-host
}
