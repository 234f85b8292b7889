// nvcc: -std=c++17 -arch=sm_80
#include <string>
__global__ void first(const char *s, char *out) { *out = s[0]; }
void run(char *out) {
  std::string text = "needle";
  first<<<1, 1>>>(text.c_str(), out);  // finds: cuda-host-pointer-on-device
}
