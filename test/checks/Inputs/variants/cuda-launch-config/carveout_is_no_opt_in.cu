// nvcc: -std=c++17 -arch=sm_80
__global__ void k(float *x) { extern __shared__ float s[]; s[0] = *x; }
void run(float *x) {
  cudaFuncSetAttribute(k, cudaFuncAttributePreferredSharedMemoryCarveout, 100);
  k<<<1, 32, 64 * 1024>>>(x);  // finds: cuda-launch-config
}
