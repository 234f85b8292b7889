// nvcc: -std=c++17 -arch=sm_80
__device__ __managed__ int total = 3;
__device__ int next() { static __device__ int n; static __constant__ int step = 1; return n += step; }
__global__ void k() { total += next(); }
int main() { k<<<1, 1>>>(); cudaDeviceSynchronize(); return total; }
