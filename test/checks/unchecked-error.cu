// nvcc: -std=c++17 -arch=sm_80
// The check is off unless a configuration names it in full.
// RUN: rm -rf %t && mkdir %t && cd %t && %cases database %nvcc %s
// RUN: %cuda-tidy
// RUN: %cuda-tidy --config='{Checks: "cuda-*"}'
// RUN: %status 1 %cuda-tidy --checks=cuda-unchecked-error | %cases verify
#include <cstdlib>
#define CHECK(call) do { if ((call) != cudaSuccess) abort(); } while (0)
#define RUN_ONLY(call) call

__global__ void k() {}
cudaError_t own();

void discarded(void *p, bool flag) {
  cudaFree(p); // finds: cuda-unchecked-error
  if (flag)
    cudaDeviceSynchronize(); // finds: cuda-unchecked-error
  for (int i = 0; i < 2; ++i)
    cudaSetDevice(i); // finds: cuda-unchecked-error
  RUN_ONLY(cudaDeviceReset()); // finds: cuda-unchecked-error
  own(); // finds: cuda-unchecked-error
}

cudaError_t used(void *p) {
  CHECK(cudaFree(p));
  (void)cudaDeviceReset();
  cudaGetLastError();
  while (cudaStreamQuery(0) == cudaErrorNotReady) {}
  const cudaError_t error = own();
  return error ? error : cudaDeviceSynchronize();
}

void onlySynchronised() {
  CHECK(cudaGetLastError());
  k<<<1, 1>>>(); // finds: cuda-unchecked-error
  CHECK(cudaDeviceSynchronize());
}

void fetch() { CHECK(cudaPeekAtLastError()); }
void fetchedByHelper() {
  k<<<1, 1>>>();
  k<<<2, 1>>>();
  fetch();
}

static void launch() { k<<<1, 1>>>(); }
void fetchedByCaller() {
  launch();
  CHECK(cudaGetLastError());
}
