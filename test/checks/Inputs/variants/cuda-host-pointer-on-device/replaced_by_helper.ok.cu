// nvcc: -std=c++17 -arch=sm_80 --extended-lambda
// A helper swaps the host buffer for a device copy through a reference.
void toDevice(float *&p, int n) { float *d; cudaMalloc(&d, n * sizeof(float)); cudaMemcpy(d, p, n * sizeof(float), cudaMemcpyHostToDevice); p = d; }
__global__ void k(float *p) { *p = 1; }
void run() { float *p = new float[4]; toDevice(p, 4); k<<<1, 1>>>(p); }
