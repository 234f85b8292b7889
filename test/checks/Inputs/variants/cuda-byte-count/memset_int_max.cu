// nvcc: -std=c++17 -arch=sm_80
#include <climits>
void reset(int *distance, int n) {
  cudaMemset(distance, INT_MAX, n * sizeof(int));  // finds: cuda-byte-count
}
