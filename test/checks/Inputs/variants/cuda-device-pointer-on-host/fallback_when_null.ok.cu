// nvcc: -std=c++17 -arch=sm_80 --extended-lambda
// The host's fallback is taken only where the pointer is still null.
void run(bool gpu) { float *p = nullptr; if (gpu) cudaMalloc(&p, 16);
  if (!p) { p = new float[4]; p[0] = 1; delete[] p; } }
