// nvcc: -std=c++17 -arch=sm_80
struct Weights { float w[4]; };
__global__ void dot(Weights k, float *x) { const float *w = k.w; *x = w[threadIdx.x]; }
void run(float *x) {
  Weights k{{1, 2, 3, 4}};
  dot<<<1, 4>>>(k, x);
}
