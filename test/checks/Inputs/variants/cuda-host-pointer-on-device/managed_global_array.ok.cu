// nvcc: -std=c++17 -arch=sm_80
__managed__ int data[32];
__global__ void fill(int *p) { p[threadIdx.x] = 1; }
int main() { fill<<<1, 32>>>(data); cudaDeviceSynchronize(); return data[0]; }
