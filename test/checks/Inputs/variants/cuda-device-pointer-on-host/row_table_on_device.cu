// nvcc: -std=c++17 -arch=sm_80
int main() {
  float **rows;
  cudaMalloc(&rows, 4 * sizeof(float *));
  for (int i = 0; i < 4; ++i)
    cudaMalloc(&rows[i], 64);  // finds: cuda-device-pointer-on-host
}
