// nvcc: -std=c++17 -arch=sm_80
struct Solver { __device__ void step() {} };
struct Task { void (Solver::*run)(); int count; };
__global__ void k(Task t, int *out) { *out = t.count; }
void run(Task t, int *out) {
  k<<<1, 1>>>(t, out);  // finds: cuda-abi-layout
}
