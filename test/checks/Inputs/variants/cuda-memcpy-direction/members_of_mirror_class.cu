// nvcc: -std=c++17 -arch=sm_80
struct Mirror {
  float *host, *device;
  Mirror() : host(new float[8]) { cudaMalloc(&device, 32); }
  void download() { cudaMemcpy(device, host, 32, cudaMemcpyDeviceToHost); }  // finds: cuda-memcpy-direction
};
int main() { Mirror m; m.download(); }
