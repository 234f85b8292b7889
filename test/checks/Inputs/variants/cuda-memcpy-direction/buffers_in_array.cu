// nvcc: -std=c++17 -arch=sm_80
int main() {
  float h[8], *d[2];
  for (int i = 0; i < 2; ++i) cudaMalloc(&d[i], sizeof h);
  cudaMemcpy(h, d[1], sizeof h, cudaMemcpyHostToDevice);  // finds: cuda-memcpy-direction
}
