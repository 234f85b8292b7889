// nvcc: -std=c++17 -arch=sm_80
#include <vector>
struct Pin { void *p; Pin(void *q, size_t n) : p(q) { cudaHostRegister(p, n, cudaHostRegisterMapped); } ~Pin() { cudaHostUnregister(p); } };
__global__ void fill(int *p) { p[threadIdx.x] = 1; }
int main() {
  std::vector<int> v(32);
  Pin pin(v.data(), 128);
  fill<<<1, 32>>>(v.data());
  cudaDeviceSynchronize();
}
