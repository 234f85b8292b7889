// nvcc: -std=c++17 -arch=sm_80
template <class T> __device__ T total;
template <class T> T fetch() { return total<T>; }  // finds: cuda-device-var-on-host
int main() { return fetch<int>(); }
