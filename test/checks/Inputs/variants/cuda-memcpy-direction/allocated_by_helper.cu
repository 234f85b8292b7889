// nvcc: -std=c++17 -arch=sm_80
template <class T> T *allocate(int n) { void *p; cudaMalloc(&p, n * sizeof(T)); return static_cast<T *>(p); }
int main() {
  int *a = allocate<int>(8), *b = allocate<int>(8);
  cudaMemcpy(a, b, 32, cudaMemcpyHostToDevice);  // finds: cuda-memcpy-direction
}
