// nvcc: -std=c++17 -arch=sm_80
__global__ void k(long double *x) { x[threadIdx.x] = 0; }
void run(long double *x) {
  x[1] = 1;
  k<<<1, 2>>>(x);  // finds: cuda-abi-layout
}
