// nvcc: -std=c++17 -arch=sm_80
__global__ void k(float *x) {
  __shared__ float fixed[8192];
  extern __shared__ float more[];
  fixed[threadIdx.x] = more[threadIdx.x] = *x;
  __syncthreads();
  *x = fixed[1] + more[1];
}
void run(float *x) {
  k<<<1, 32, 32 * 1024>>>(x);  // finds: cuda-launch-config
}
