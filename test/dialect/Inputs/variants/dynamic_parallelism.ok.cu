// nvcc: -std=c++17 -arch=sm_80 -rdc=true
__global__ void child(int *x) { *x = 1; }
__global__ void parent(int *x) { child<<<1, 1, 0, cudaStreamTailLaunch>>>(x); cudaGetLastError(); }
