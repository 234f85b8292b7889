// nvcc: -std=c++17 -arch=sm_80
#define N 100
__global__ void k() {}
void run() {
  k<<<N / 256, 256>>>();  // finds: cuda-launch-config
}
