// nvcc: -std=c++17 -arch=sm_80 --extended-lambda
// A managed struct holds a pointer from new.
struct V { float *data; };
__global__ void k(V *v) { v->data[0] = 1; }
void run() { V *v; cudaMallocManaged(&v, sizeof *v); v->data = new float[4];
  k<<<1, 1>>>(v);  // finds: cuda-host-pointer-on-device
}
