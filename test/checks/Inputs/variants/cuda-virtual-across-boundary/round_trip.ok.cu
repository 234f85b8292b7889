// nvcc: -std=c++17 -arch=sm_80
struct Shape { double size; __host__ __device__ virtual int sides() const { return 0; } };
__global__ void grow(Shape *s) { s->size = 2; }
int main() {
  Shape *h = new Shape, *d;
  cudaMalloc(&d, sizeof *h);
  cudaMemcpy(d, h, sizeof *h, cudaMemcpyHostToDevice);
  grow<<<1, 1>>>(d);
  cudaMemcpy(h, d, sizeof *h, cudaMemcpyDeviceToHost);
  return h->sides();
}
