// nvcc: -std=c++17 -arch=sm_80
#include <vector>
struct Ball { __host__ __device__ virtual int hit() const { return 1; } };
__global__ void trace(Ball *b, int *out) { out[threadIdx.x] = (b + threadIdx.x)->hit(); }
void run(int *out) {
  std::vector<Ball> h(4);
  Ball *d;
  cudaMalloc(&d, 4 * sizeof(Ball));
  cudaMemcpy(d, h.data(), 4 * sizeof(Ball), cudaMemcpyHostToDevice);
  trace<<<1, 4>>>(d, out);  // finds: cuda-virtual-across-boundary
}
