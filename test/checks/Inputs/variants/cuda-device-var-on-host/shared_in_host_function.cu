// nvcc: -std=c++17 -arch=sm_80
__shared__ int scratch[4];
int main() {
  return scratch[0];  // finds: cuda-device-var-on-host
}
