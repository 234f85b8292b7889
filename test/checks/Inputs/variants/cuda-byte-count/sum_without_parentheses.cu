// nvcc: -std=c++17 -arch=sm_80
// `sizeof` multiplies only the last term.
#include <vector>
#define EDGES 100 + 1

void allocate(const int *rows, int n) {
  int *device;
  cudaMalloc(&device, n + 1 * sizeof(int));  // finds: cuda-byte-count
  cudaMemcpy(device, rows, (n + 1) * sizeof(int), cudaMemcpyHostToDevice);
}

void copy(int *device, int n) {
  std::vector<int> rows(n + 1);
  const size_t bytes = n + 1 * sizeof(int);
  cudaMemcpy(device, rows.data(), bytes, cudaMemcpyHostToDevice);  // finds: cuda-byte-count
}

void throughMacro(float *device) {
  float edges[EDGES] = {};
  cudaMemcpy(device, edges, EDGES * sizeof(float), cudaMemcpyHostToDevice);  // finds: cuda-byte-count
}
