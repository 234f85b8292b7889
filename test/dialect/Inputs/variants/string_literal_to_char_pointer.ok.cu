// nvcc: -std=c++17 -arch=sm_80
#include <cstdio>
__device__ void say(char *s) { printf("%s", s); }
__global__ void k() { say("hello"); }
void host() { char *name = "x"; (void)name; }
