// nvcc: -std=c++17 -arch=sm_80
void allocate(float **out, int n) { cudaMalloc(out, n * sizeof(float)); }
float first(const float *p) { return p[0]; }
int main() {
  float *d;
  allocate(&d, 4);
  return first(d);  // finds: cuda-device-pointer-on-host
}
