// nvcc: -std=c++17 -arch=sm_80
enum class Mode { Fast, Exact };
constexpr Mode Default = Mode::Exact;
template <class... A> __device__ int count(A &&...) { return sizeof...(A); }
__global__ void k(int *x) {
  *x = count(*x, Default);  // finds: cuda-constexpr-ref
}
