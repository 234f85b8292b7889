// nvcc: -std=c++17 -arch=sm_80
#include <cstdlib>
struct Block {
  void *p;
  bool pinned;
  Block(size_t n) { pinned = cudaMallocHost(&p, n) == cudaSuccess; if (!pinned) p = malloc(n); }
  ~Block() { if (pinned) cudaFreeHost(p); else free(p); }
};
int main() { Block b(64); }
