// nvcc: -std=c++17 -arch=sm_80
struct Node { int *items; };
int main() {
  Node h, back, *d;
  int items[4];
  cudaMalloc(&h.items, sizeof items);
  cudaMalloc(&d, sizeof h);
  cudaMemcpy(d, &h, sizeof h, cudaMemcpyHostToDevice);
  cudaMemcpy(&back, d, sizeof h, cudaMemcpyDeviceToHost);
  cudaMemcpy(items, back.items, sizeof items, cudaMemcpyDeviceToHost);
}
