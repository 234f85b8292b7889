// nvcc: -std=c++17 -arch=sm_80 --extended-lambda -rdc=true
// Dynamic parallelism from a kernel and from a device function.
__global__ void child(int) {}
__device__ void go() { child<<<1, 1, 0, cudaStreamFireAndForget>>>(1); }
__global__ void parent() { child<<<1, 1>>>(0); go(); }
