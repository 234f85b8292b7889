// nvcc: -std=c++17 -arch=sm_80
__global__ void k() {}
void run() {
  cudaLaunchKernel((void *)k, dim3(1), dim3(2048), nullptr, 0, 0);  // finds: cuda-launch-config
}
