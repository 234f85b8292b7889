// nvcc: -std=c++17 -arch=sm_80
__device__ constexpr int Primes[] = {2, 3, 5, 7};
__device__ int get(const int &v) { return v; }
__global__ void k(int *x) { static constexpr int Local[] = {1, 2}; *x = get(Primes[*x]) + get(Local[*x]); }
