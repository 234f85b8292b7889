// nvcc: -std=c++17 -arch=sm_80 --extended-lambda
// A host default is replaced under the same flag that guards the launch.
__global__ void k(float *p) { *p = 1; }
void run(bool gpu) { float h[1], *p = h; if (gpu) cudaMalloc(&p, 4); if (gpu) k<<<1, 1>>>(p); else *p = 1; }
