// nvcc: -std=c++17 -arch=sm_80
__constant__ float even[4], odd[4];
void set(int step, const float *h) { cudaMemcpyToSymbol(step % 2 ? odd : even, h, 16); }
