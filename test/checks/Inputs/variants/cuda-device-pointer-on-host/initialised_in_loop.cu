// nvcc: -std=c++17 -arch=sm_80
#define CHECK(x) if ((x) != cudaSuccess) return 1
int run(int n) {
  float *d = nullptr;
  CHECK(cudaMalloc(reinterpret_cast<void **>(&d), n * sizeof(float)));
  for (int i = 0; i < n; ++i) d[i] = i;  // finds: cuda-device-pointer-on-host
  return 0;
}
