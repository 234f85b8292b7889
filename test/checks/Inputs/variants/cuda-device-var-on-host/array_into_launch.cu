// nvcc: -std=c++17 -arch=sm_80
__device__ int bins[4][8];
__global__ void clear(int *p) { p[threadIdx.x] = 0; }
void run() {
  clear<<<1, 8>>>(bins[1]);  // finds: cuda-device-var-on-host
}
