// nvcc: -std=c++17 -arch=sm_80 --extended-lambda
// Sizes that are clamped before use.
#include <algorithm>
__global__ void k() {}
void run(int most) { int n = 5000; k<<<1, std::min(n, 1024)>>>(); k<<<1, n > most ? most : n>>>();
  int t = 4096; while (t > most) t /= 2; k<<<1, t>>>(); const int big = 2048; if (big <= most) k<<<1, big>>>(); }
