// nvcc: -std=c++17 -arch=sm_80
#include <cstdio>
__global__ void greet(const char *s) { printf("%c\n", *s); }
int main() {
  greet<<<1, 1>>>("hello");  // finds: cuda-host-pointer-on-device
}
