// nvcc: -std=c++17 -arch=sm_80
int main() {
  float (*grid)[8];
  cudaMalloc(&grid, 8 * sizeof *grid);
  cudaMemset(grid[2], 0, sizeof *grid);
  cudaMemset(&grid[3][1], 0, sizeof(float));
}
