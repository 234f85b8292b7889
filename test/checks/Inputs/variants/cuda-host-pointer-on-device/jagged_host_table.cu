// nvcc: -std=c++17 -arch=sm_80
__global__ void sum(float **rows, float *out) { *out = rows[0][0] + rows[1][0]; }
void run(float *out) {
  float *rows[2];
  for (int i = 0; i < 2; ++i) cudaMalloc(&rows[i], 64);
  sum<<<1, 1>>>(rows, out);  // finds: cuda-host-pointer-on-device
}
