// nvcc: -std=c++17 -arch=sm_80
// Other files call these in turn. Only one of the pointers never gets host memory.
static float *scratch, *either;
void open(bool gpu) {
  cudaMalloc(&scratch, 64);
  if (gpu) cudaMalloc(&either, 64);
  else either = (float *)malloc(64);
}
void closeOnHost() { free(either); }
void close() {
  free(scratch);  // finds: cuda-device-pointer-on-host
  scratch = nullptr;
}
