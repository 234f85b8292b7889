// nvcc: -std=c++17 -arch=sm_80
struct Vec { float x; __device__ Vec() {} __device__ ~Vec() {} };
__device__ Vec origin;
__constant__ Vec axes[3];
__global__ void k(float *x) { static Vec last; *x = origin.x + axes[0].x + last.x; }
