// nvcc: -std=c++17 -arch=sm_80
#include <cstdio>
enum Colour { Red };
struct Bits { unsigned b : 3; };
__global__ void k(bool b, char c, short s, float f, Bits bits, int *p) {
  printf("%d %c %hd %lf %d %u %p %*d %#08x\n", b, c, s, f, Red, bits.b, p, 4, s, threadIdx.x);
}
