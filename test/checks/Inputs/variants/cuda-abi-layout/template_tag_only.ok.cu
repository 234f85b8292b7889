// nvcc: -std=c++17 -arch=sm_80
struct A {}; struct B {};
struct Policy : A, B { int unused; static constexpr int Width = 4; };
template <class P> struct Tile { int v[P::Width]; };
template <class P> __global__ void k(Tile<P> t, int *out) { *out = t.v[0]; }
void run(int *out) { k<Policy><<<1, 1>>>({}, out); }
