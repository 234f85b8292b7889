// nvcc: -std=c++17 -arch=sm_80
template <class F> __device__ void twice(F f) { f(); f(); }
struct Sum { int n; __device__ void add() { twice([&] { ++n; }); } };
__global__ void sum(Sum s, int *out) { s.add(); *out = s.n; }
void run(int *out) { Sum s{1}; sum<<<1, 1>>>(s, out); }
