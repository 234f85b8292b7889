// nvcc: -std=c++17 -arch=sm_80
__device__ float *buffer;
__global__ void k(float *p) { *p = 0; }
void run() {
  k<<<1, 1>>>(buffer);  // finds: cuda-device-var-on-host
}
