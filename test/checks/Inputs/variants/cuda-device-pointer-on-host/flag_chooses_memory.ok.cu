// nvcc: -std=c++17 -arch=sm_80 --extended-lambda
// One flag chooses both the allocation and the use.
void run(bool gpu) { float *p = nullptr; if (gpu) cudaMalloc(&p, 16); else p = (float *)malloc(16);
  if (gpu) cudaMemset(p, 0, 16); else p[0] = 0; if (gpu) cudaFree(p); else free(p); }
