// nvcc: -std=c++17 -arch=sm_80
struct Ball { __host__ __device__ virtual int hit() const { return 1; } };
__global__ void trace(Ball *b, int *out) { out[threadIdx.x] = b[threadIdx.x].hit(); }
void run(int *out) {
  Ball h[4], *d;
  cudaMalloc(&d, sizeof h);
  cudaMemcpy(d, h, sizeof h, cudaMemcpyHostToDevice);
  trace<<<1, 4>>>(d, out);  // finds: cuda-virtual-across-boundary
}
