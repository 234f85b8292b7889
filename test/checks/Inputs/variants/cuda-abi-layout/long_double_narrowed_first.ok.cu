// nvcc: -std=c++17 -arch=sm_80
__global__ void k(double v, double *out) { *out = v; }
void run(long double v, double *out) { k<<<1, 1>>>(v, out); }
