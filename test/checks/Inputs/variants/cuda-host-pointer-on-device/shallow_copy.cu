// nvcc: -std=c++17 -arch=sm_80 --extended-lambda
// The struct is uploaded with its host pointer inside.
struct V { int n; float *data; };
__global__ void k(V *v) { v->data[threadIdx.x] = 1; }
void run() { V h{4, new float[4]}, *d; cudaMalloc(&d, sizeof h); cudaMemcpy(d, &h, sizeof h, cudaMemcpyHostToDevice);
  k<<<1, 4>>>(d);  // finds: cuda-host-pointer-on-device
}
