// nvcc: -std=c++17 -arch=sm_80
__global__ void k() {}
void run() {
  dim3 block;
  block.x = 32; block.y = 32; block.z = 2;
  k<<<1, block>>>();  // finds: cuda-launch-config
}
