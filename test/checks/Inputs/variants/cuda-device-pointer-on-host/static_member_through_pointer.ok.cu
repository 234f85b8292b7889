// nvcc: -std=c++17 -arch=sm_80
struct Node { static constexpr int Width = 4; static int size() { return 16; } int v[4]; };
int main() {
  Node *d;
  cudaMalloc(&d, sizeof *d);
  cudaMemset(d->v, 0, sizeof d->v);
  return d->Width + d->size();
}
