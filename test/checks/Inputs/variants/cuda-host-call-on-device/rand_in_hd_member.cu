// nvcc: -std=c++17 -arch=sm_80
#include <cstdlib>
struct Dice { __host__ __device__ int roll() const { return rand() % 6; } };  // finds: cuda-host-call-on-device
__global__ void k(int *x) { *x = Dice().roll(); }
