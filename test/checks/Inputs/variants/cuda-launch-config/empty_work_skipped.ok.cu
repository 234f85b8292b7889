// nvcc: -std=c++17 -arch=sm_80
__global__ void k() {}
int main() {
  const int n = 512;
  int rest = n % 256;
  k<<<n / 256, 256>>>();
  if (rest) k<<<1, rest>>>();
}
