// nvcc: -std=c++17 -arch=sm_80 --extended-lambda
// An array of row pointers is uploaded, but the rows stay on the host.
__global__ void k(float **rows) { rows[blockIdx.x][threadIdx.x] = 1; }
void run(int n) { float **h = (float **)malloc(n * sizeof(float *)), **d;
  for (int i = 0; i < n; ++i) h[i] = (float *)malloc(64);
  cudaMalloc(&d, n * sizeof(float *)); cudaMemcpy(d, h, n * sizeof(float *), cudaMemcpyHostToDevice);
  k<<<n, 4>>>(d);  // finds: cuda-host-pointer-on-device
}
