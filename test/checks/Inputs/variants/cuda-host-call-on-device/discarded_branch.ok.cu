// nvcc: -std=c++17 -arch=sm_80
int onHost();
template <bool Gpu> __host__ __device__ int get() { if constexpr (Gpu) return 1; else return onHost(); }
__global__ void k(int *x) { *x = get<true>(); }
int main() { return get<false>(); }
