// nvcc: -std=c++17 -arch=sm_80
struct Counter { int n; __host__ __device__ void reset() { n = 0; } };
int main() {
  Counter *c;
  cudaMalloc(&c, sizeof *c);
  c->reset();  // finds: cuda-device-pointer-on-host
}
