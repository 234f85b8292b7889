// nvcc: -std=c++17 -arch=sm_80
__device__ int blocks = 4;
__global__ void k() {}
void run() {
  k<<<blocks, 32>>>();  // finds: cuda-device-var-on-host
}
