// nvcc: -std=c++17 -arch=sm_80 --extended-lambda
// A kernel prints a host string.
__global__ void k(const char *s) { printf("%s\n", s); }
void run() {
  k<<<1, 1>>>("hello");  // finds: cuda-host-pointer-on-device
}
