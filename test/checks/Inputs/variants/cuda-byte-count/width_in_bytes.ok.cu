// nvcc: -std=c++17 -arch=sm_80
// 2D copies of whole rows, bytes, a column, a tile and one channel.
#include <vector>

void rows(float *device, size_t pitch, int w, int h) {
  std::vector<float> host(w * h);
  cudaMemcpy2D(device, pitch, host.data(), w * sizeof(float), w * sizeof(float), h, cudaMemcpyHostToDevice);
  cudaMemcpy2D(device, pitch, host.data(), w * 4, w * 4, h, cudaMemcpyHostToDevice);
}

void bytes(unsigned char *device, size_t pitch, int w, int h) {
  std::vector<unsigned char> host(w * h);
  cudaMemcpy2D(device, pitch, host.data(), w, w, h, cudaMemcpyHostToDevice);
}

void parts(float *device, size_t pitch, unsigned char *red, const uchar4 *pixels, int n) {
  static float host[256][256];
  cudaMemcpy2D(device, pitch, host, 4 * sizeof(float), 4, 256, cudaMemcpyHostToDevice);
  cudaMemcpy2D(device, 128 * 4, host, 256 * 4, 128 * 4, 128, cudaMemcpyHostToDevice);
  cudaMemcpy2D(device, pitch, host, 256 * 4, 64 * 4, 64, cudaMemcpyHostToDevice);
  cudaMemcpy2D(red, 1, pixels, sizeof(uchar4), 1, n, cudaMemcpyDeviceToDevice);
}
