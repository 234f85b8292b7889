// nvcc: -std=c++17 -arch=sm_80
__global__ void add(float *x, const float *bias, bool useBias) { if (useBias) *x += *bias; }
void run(float *x) {
  float unused = 0;
  add<<<1, 1>>>(x, &unused, false);
}
