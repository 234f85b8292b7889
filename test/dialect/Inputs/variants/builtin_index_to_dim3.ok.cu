// nvcc: -std=c++17 -arch=sm_80
__device__ unsigned volume(dim3 d) { return d.x * d.y * d.z; }
__device__ unsigned first(const uint3 &u) { return u.x; }
__global__ void k(unsigned *x) { auto t = threadIdx; t.x += 1; *x = volume(blockDim) + first(t) + first(blockIdx); }
