// nvcc: -std=c++17 -arch=sm_80
__constant__ float *table;
__global__ void k(float *x) { *x = table[0]; }
void run(float *x) {
  float *h = new float[8];
  cudaMemcpyToSymbol(table, &h, sizeof h);
  k<<<1, 1>>>(x);  // finds: cuda-host-pointer-on-device
}
