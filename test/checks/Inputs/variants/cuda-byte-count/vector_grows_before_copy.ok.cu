// nvcc: -std=c++17 -arch=sm_80
#include <vector>
void run(const int *d) {
  std::vector<int> v(4);
  v.resize(64);
  cudaMemcpy(v.data(), d, 64 * sizeof(int), cudaMemcpyDeviceToHost);
}
