// nvcc: -std=c++17 -arch=sm_80
__constant__ float taps[8];
void configure() {
  for (float &t : taps) t = 1;  // finds: cuda-device-var-on-host
}
