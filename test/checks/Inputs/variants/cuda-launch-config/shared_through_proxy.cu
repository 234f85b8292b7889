// nvcc: -std=c++17 -arch=sm_80 --extended-lambda
// A proxy class hands out the dynamic array.
template <class T> struct Shared { __device__ operator T *() { extern __shared__ int raw[]; return (T *)raw; } };
__global__ void k(float *o) { float *s = Shared<float>(); s[threadIdx.x] = 1; __syncthreads(); *o = s[0]; }
void run(float *o) {
  k<<<1, 64>>>(o);  // finds: cuda-launch-config
}
