// nvcc: -std=c++17 -arch=sm_80
struct Buffer {
  float *p;
  Buffer(int n) { cudaMalloc(&p, n * sizeof(float)); }
  ~Buffer() { delete[] p; }  // finds: cuda-device-pointer-on-host
};
int main() { Buffer b(16); }
