// nvcc: -std=c++17 -arch=sm_80
// Results are copied into vectors that are empty or too short.
#include <vector>

std::vector<float> neverSized(const float *device, int n) {
  std::vector<float> host;
  cudaMemcpy(host.data(), device, n * sizeof(float), cudaMemcpyDeviceToHost);  // finds: cuda-byte-count
  return host;
}

void firstElement(const float *device) {
  std::vector<float> host;
  cudaMemcpy(&host[0], device, sizeof(float), cudaMemcpyDeviceToHost);  // finds: cuda-byte-count
}

void bracesForSize(const int *device) {
  std::vector<int> host{64};
  cudaMemcpy(host.data(), device, 64 * sizeof(int), cudaMemcpyDeviceToHost);  // finds: cuda-byte-count
}

void assigned(const int *device, int n) {
  std::vector<int> host;
  host.assign(n, 0);
  cudaMemcpy(host.data(), device, 2 * n * sizeof(int), cudaMemcpyDeviceToHost);  // finds: cuda-byte-count
}
