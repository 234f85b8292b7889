// nvcc: -std=c++17 -arch=sm_80
template <int T> __global__ void __launch_bounds__(T) k() {}
void run(int threads) {
  switch (threads) {
  case 512: k<512><<<1, threads>>>(); break;
  case 128: k<128><<<1, threads>>>(); break;
  }
}
int main() { run(512); run(2048); }
