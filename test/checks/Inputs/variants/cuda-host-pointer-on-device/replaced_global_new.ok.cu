// nvcc: -std=c++17 -arch=sm_80
void *operator new[](size_t n) { void *p; cudaMallocManaged(&p, n); return p; }
void operator delete[](void *p) noexcept { cudaFree(p); }
__global__ void fill(int *p) { p[threadIdx.x] = 1; }
int main() { int *p = new int[32]; fill<<<1, 32>>>(p); cudaDeviceSynchronize(); delete[] p; }
