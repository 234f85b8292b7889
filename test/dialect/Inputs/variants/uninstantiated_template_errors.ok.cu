// nvcc: -std=c++17 -arch=sm_80
template <class T> struct Box {
  const int size;
  __device__ void grow() { this->missing(); }
  __device__ T *first() { return items.template data(); }
  T items;
};
__global__ void k() {}
