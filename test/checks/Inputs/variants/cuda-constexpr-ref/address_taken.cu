// nvcc: -std=c++17 -arch=sm_80
const int Seed = 7;
__device__ int load(const int *p) { return *p; }
__global__ void k(int *x) {
  *x = load(&Seed);  // finds: cuda-constexpr-ref
}
