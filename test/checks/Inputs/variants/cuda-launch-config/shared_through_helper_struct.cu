// nvcc: -std=c++17 -arch=sm_80
template <class T> struct Shared { __device__ operator T *() { extern __shared__ int raw[]; return (T *)raw; } };
__global__ void k(float *x) { float *s = Shared<float>(); s[threadIdx.x] = *x; }
void run(float *x, cudaStream_t stream) {
  k<<<1, 32, 0, stream>>>(x);  // finds: cuda-launch-config
}
