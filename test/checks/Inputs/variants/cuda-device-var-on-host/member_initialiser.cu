// nvcc: -std=c++17 -arch=sm_80
__device__ float table[8];
struct View { float *p = table; };  // finds: cuda-device-var-on-host
__global__ void k(View v) { v.p[0] = 1; }
int main() { k<<<1, 1>>>(View{}); }
