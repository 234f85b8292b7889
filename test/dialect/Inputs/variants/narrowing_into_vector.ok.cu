// nvcc: -std=c++17 -arch=sm_80
__global__ void k(unsigned *x) {
  float3 v = {*x, 1.0, x[1]};
  *x = v.x;
}
