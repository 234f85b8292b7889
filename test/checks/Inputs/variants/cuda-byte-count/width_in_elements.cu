// nvcc: -std=c++17 -arch=sm_80
// The width of a 2D copy is in bytes.
#include <vector>

void width(float *device, size_t pitch, const float *host, int w, int h) {
  cudaMemcpy2D(device, pitch, host, w * sizeof(float), w, h, cudaMemcpyHostToDevice);  // finds: cuda-byte-count
}

void widthAndPitch(const float *device, size_t pitch, int w, int h) {
  std::vector<float> host(w * h);
  cudaMemcpy2DAsync(host.data(), w, device, pitch, w, h, cudaMemcpyDeviceToHost);  // finds: cuda-byte-count
}
