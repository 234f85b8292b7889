// nvcc: -std=c++17 -arch=sm_80
template <class T> __global__ void k(T *x) { extern __shared__ char s[]; s[0] = *x; }
template <class K> void allow(K kernel, int n) { cudaFuncSetAttribute(kernel, cudaFuncAttributeMaxDynamicSharedMemorySize, n); }
void run(int *x) {
  auto kernel = k<int>;
  allow(kernel, 65536);
  kernel<<<1, 32, 65536>>>(x);
}
