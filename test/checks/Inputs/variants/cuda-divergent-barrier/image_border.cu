// nvcc: -std=c++17 -arch=sm_80
__global__ void blur(float *x, int w, int h) {
  int c = blockIdx.x * 16 + threadIdx.x, r = blockIdx.y * 16 + threadIdx.y;
  if (r < h && c < w) { x[r * w + c] = 0; __syncthreads(); }  // finds: cuda-divergent-barrier
  x[0] = 1;
}
void run(float *x) { blur<<<dim3(7, 7), dim3(16, 16)>>>(x, 100, 100); }
