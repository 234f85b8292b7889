// nvcc: -std=c++17 -arch=sm_80
__global__ void k() {}
void run() {
  int grid = 0, block = 0;
  cudaOccupancyMaxPotentialBlockSize(&grid, &block, k);
  k<<<grid, block>>>();
  k<<<1 << 20, 1>>>();
}
