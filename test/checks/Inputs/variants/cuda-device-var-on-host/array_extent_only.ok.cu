// nvcc: -std=c++17 -arch=sm_80
#include <iterator>
__constant__ float taps[8];
template <class T, size_t N> void upload(T (&symbol)[N], const T *h) { cudaMemcpyToSymbol(symbol, h, N * sizeof(T)); }
size_t run(const float *h) { upload(taps, h); return std::size(taps); }
