// nvcc: -std=c++17 -arch=sm_80
template <class T> struct Box { using type = T; };
template <class T> __global__ void k(T *x) { typename Box<T>::type v = *x; *x = v; }
template <class T> struct Outer { template <int N> __device__ static int get() { return N; } };
template <class T> __device__ int use() { return Outer<T>::template get<1>(); }
__global__ void m(int *x) { register int v = use<int>(); *x = v; }
