// nvcc: -std=c++17 -arch=sm_80
#include <nv/target>
__constant__ float onDevice;
float onHost;
__host__ __device__ float get() { NV_IF_ELSE_TARGET(NV_IS_DEVICE, (return onDevice;), (return onHost;)) }
int main() { return get(); }
