// nvcc: -std=c++17 -arch=sm_80 --extended-lambda
// Constants that nvcc takes by value.
constexpr const char *kName = "abc"; struct P { int a, b; }; constexpr P kP{1, 2}; const P cP{1, 2};
__device__ int sum(P p) { return p.a + p.b; }
__global__ void k(int *o, int i) { P local = kP; local = kP; *o = kName[i] + sum(kP) + cP.b + local.a; }
