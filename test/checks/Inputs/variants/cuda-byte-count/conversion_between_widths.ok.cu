// nvcc: -std=c++17 -arch=sm_80
#include <vector>
__global__ void narrow(const double *in, float *out) { out[threadIdx.x] = in[threadIdx.x]; }
void run(const std::vector<double> &v) {
  double *in;
  float *out;
  cudaMalloc(&in, v.size() * sizeof(v[0]));
  cudaMalloc(&out, v.size() * sizeof(double) / 2);
  cudaMemcpy(in, &v[0], (v.end() - v.begin()) * sizeof(double), cudaMemcpyHostToDevice);
  narrow<<<1, 32>>>(in, out);
}
