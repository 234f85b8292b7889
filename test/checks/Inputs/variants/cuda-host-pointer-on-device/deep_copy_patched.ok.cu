// nvcc: -std=c++17 -arch=sm_80 --extended-lambda
// The struct is uploaded with its host pointer, which is then overwritten on the device.
struct V { int n; float *data; };
__global__ void k(V *v) { v->data[0] = 1; }
void run() { V h{4, new float[4]}, *d; float *e; cudaMalloc(&d, sizeof h); cudaMalloc(&e, 16);
  cudaMemcpy(d, &h, sizeof h, cudaMemcpyHostToDevice); cudaMemcpy(&d->data, &e, sizeof e, cudaMemcpyHostToDevice); k<<<1, 1>>>(d); }
