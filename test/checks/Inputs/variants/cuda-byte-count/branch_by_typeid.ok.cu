// nvcc: -std=c++17 -arch=sm_80
// Each instantiation takes the one branch whose size fits it.
#include <typeinfo>
template <class Real> void upload(const void *h) {
  Real *d;
  cudaMalloc(&d, 8 * sizeof(Real));
  if (typeid(Real) == typeid(float)) cudaMemcpy(d, h, 8 * sizeof(float), cudaMemcpyHostToDevice);
  else cudaMemcpy(d, h, 8 * sizeof(double), cudaMemcpyHostToDevice);
}
void run(const void *h) { upload<float>(h); upload<double>(h); }
