// nvcc: -std=c++17 -arch=sm_80
using Op = float (*)(float);
__device__ float twice(float x) { return 2 * x; }
__device__ Op op = twice;
template <Op F> __global__ void k(float *x) { *x = F(*x); }
Op fetch(float *x) { k<twice><<<1, 1>>>(x); Op h; cudaMemcpyFromSymbol(&h, op, sizeof h); return h; }
