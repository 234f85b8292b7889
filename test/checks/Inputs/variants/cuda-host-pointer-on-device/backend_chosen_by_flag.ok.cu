// nvcc: -std=c++17 -arch=sm_80
__global__ void fill(int *p) { p[threadIdx.x] = 1; }
void run(bool gpu) {
  int *p;
  if (gpu) cudaMalloc(&p, 128); else p = new int[32];
  if (gpu) fill<<<1, 32>>>(p); else p[0] = 1;
  if (gpu) cudaFree(p); else delete[] p;
}
