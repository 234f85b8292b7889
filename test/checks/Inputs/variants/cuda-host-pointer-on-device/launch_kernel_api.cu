// nvcc: -std=c++17 -arch=sm_80
__global__ void fill(int *p) { p[threadIdx.x] = 1; }
int main() {
  int *p = new int[32];
  void *args[] = {&p};
  cudaLaunchKernel((void *)fill, dim3(1), dim3(32), args, 0, 0);  // finds: cuda-host-pointer-on-device
}
