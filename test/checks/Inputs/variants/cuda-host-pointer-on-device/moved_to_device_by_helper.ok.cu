// nvcc: -std=c++17 -arch=sm_80
template <class T> void toDevice(T *&p, int n) {
  T *d;
  cudaMalloc(&d, n * sizeof(T));
  cudaMemcpy(d, p, n * sizeof(T), cudaMemcpyHostToDevice);
  p = d;
}
__global__ void fill(int *p) { p[threadIdx.x] = 1; }
int main() {
  int data[32] = {}, *p = data;
  toDevice(p, 32);
  fill<<<1, 32>>>(p);
}
