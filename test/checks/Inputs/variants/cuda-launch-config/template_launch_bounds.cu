// nvcc: -std=c++17 -arch=sm_80
template <int T> __global__ void __launch_bounds__(T, 2) k() {}
template <int T> void launch() { k<T><<<1, dim3(T, 2)>>>(); }  // finds: cuda-launch-config
int main() { launch<128>(); }
