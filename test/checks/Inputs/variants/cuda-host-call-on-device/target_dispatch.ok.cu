// nvcc: -std=c++17 -arch=sm_80
#include <nv/target>
int onHost();
__host__ __device__ int get() { NV_IF_TARGET(NV_IS_HOST, (return onHost();), (return 1;)) }
__global__ void k(int *x) { *x = get(); }
