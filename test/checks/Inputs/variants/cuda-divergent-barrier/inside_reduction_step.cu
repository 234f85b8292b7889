// nvcc: -std=c++17 -arch=sm_80
__global__ void reduce(float *s) {
  for (unsigned step = blockDim.x / 2; step > 0; step >>= 1)
    if (threadIdx.x < step) {
      s[threadIdx.x] += s[threadIdx.x + step];
      __syncthreads();  // finds: cuda-divergent-barrier
    }
  s[threadIdx.x] = s[0];
}
void run(float *s) { reduce<<<1, 256>>>(s); }
