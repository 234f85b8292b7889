// nvcc: -std=c++17 -arch=sm_80
#include <algorithm>
__global__ void k() {}
void launch(int n) {
  k<<<1, std::min(n, 1024)>>>();
  if (n <= 1024) k<<<1, n>>>();
  while (n > 1024) n /= 2;
  k<<<1, n>>>();
}
int main() { launch(4096); }
