// nvcc: -std=c++17 -arch=sm_80
template <class T> T fetch(const T &onDevice) {
  T value;
  cudaMemcpy(&value, &onDevice, sizeof(T), cudaMemcpyDeviceToHost);
  return value;
}
int main() {
  int *d;
  cudaMalloc(&d, 64);
  return fetch(d[3]);
}
