// nvcc: -std=c++17 -arch=sm_80 --expt-relaxed-constexpr
constexpr int Primes[] = {2, 3, 5, 7};
constexpr int prime(int i) { return Primes[i]; }  // finds: cuda-constexpr-ref
__global__ void k(int *x) { *x = prime(*x); }
