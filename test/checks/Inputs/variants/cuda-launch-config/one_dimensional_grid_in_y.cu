// nvcc: -std=c++17 -arch=sm_80
__global__ void k() {}
int divUp(int a, int b) { return (a + b - 1) / b; }
int main() {
  k<<<dim3(1, divUp(1 << 24, 128)), 128>>>();  // finds: cuda-launch-config
}
