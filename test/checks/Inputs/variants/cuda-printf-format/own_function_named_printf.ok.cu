// nvcc: -std=c++17 -arch=sm_80
namespace logging { __device__ void printf(const char *, size_t) {} }
__global__ void k(size_t n) { logging::printf("%zu", n); }
