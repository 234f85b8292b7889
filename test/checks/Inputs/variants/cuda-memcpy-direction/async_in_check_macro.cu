// nvcc: -std=c++17 -arch=sm_80
#include <cstdlib>
#include <vector>
#define CHECK(x) do { if ((x) != cudaSuccess) abort(); } while (0)
void run(cudaStream_t s) {
  std::vector<int> h(8);
  int *d;
  CHECK(cudaMalloc(&d, 32));
  CHECK(cudaMemcpyAsync(d, h.data(), 32, cudaMemcpyDeviceToDevice, s));  // finds: cuda-memcpy-direction
}
