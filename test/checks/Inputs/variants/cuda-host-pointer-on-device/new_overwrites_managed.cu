// nvcc: -std=c++17 -arch=sm_80
__global__ void fill(float *p) { p[threadIdx.x] = 1; }
int main() {
  float *p;
  cudaMallocManaged(&p, 32 * sizeof(float));
  p = new float[32];
  fill<<<1, 32>>>(p);  // finds: cuda-host-pointer-on-device
}
