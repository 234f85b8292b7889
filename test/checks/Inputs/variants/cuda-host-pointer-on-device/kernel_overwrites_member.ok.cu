// nvcc: -std=c++17 -arch=sm_80 --extended-lambda
// The kernel sets the pointer before it uses it.
struct V { float *data; };
__global__ void k(V v, float *real) { v.data = real; v.data[0] = 1; }
void run(float *d) { float h[2]; k<<<1, 1>>>(V{h}, d); }
