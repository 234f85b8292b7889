// nvcc: -std=c++17 -arch=sm_80
template <class T> struct Addable {};
template <class T> struct Comparable {};
struct Vec : Addable<Vec>, Comparable<Vec> { float x, y; };
__constant__ Vec origin;  // finds: cuda-abi-layout
void set(Vec v) { cudaMemcpyToSymbol(origin, &v, sizeof v); }
