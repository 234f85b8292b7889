// nvcc: -std=c++17 -arch=sm_80
float corner() {
  float *d;
  size_t pitch;
  cudaMallocPitch(&d, &pitch, 64, 4);
  float *row = (float *)((char *)d + pitch);
  return row[0];  // finds: cuda-device-pointer-on-host
}
