// nvcc: -std=c++17 -arch=sm_80 --extended-lambda
// With no items the kernel touches nothing.
__global__ void k(float *p, int n) { for (int i = 0; i < n; ++i) p[i] = 0; }
void run() { float h[1]; k<<<1, 1>>>(h, 0); }
