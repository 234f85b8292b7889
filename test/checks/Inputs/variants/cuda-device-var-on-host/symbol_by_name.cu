// nvcc: -std=c++17 -arch=sm_80
__constant__ float gain;
void set(float g) {
  cudaMemcpyToSymbol("gain", &g, sizeof g);  // finds: cuda-device-var-on-host
}
