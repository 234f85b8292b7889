// nvcc: -std=c++17 -arch=sm_80
__device__ float twice(float x) { return 2 * x; }
float (*table[])(float) = {twice};  // finds: cuda-device-var-on-host
