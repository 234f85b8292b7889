// nvcc: -std=c++17 -arch=sm_80
float *device, host[16];
void setUp() { cudaMalloc(&device, sizeof host); }
int main() {
  setUp();
  cudaMemcpy(host, device, sizeof host, cudaMemcpyDeviceToDevice);  // finds: cuda-memcpy-direction
}
