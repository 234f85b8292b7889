// nvcc: -std=c++17 -arch=sm_80
constexpr float Low = 0, High = 1;
__global__ void k(float *x) { *x = *x > 0.5f ? High : Low; *x = fminf(*x, High); }
