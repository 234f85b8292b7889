// nvcc: -std=c++20 -arch=sm_80
struct Deleter {};
template <class T> struct Handle { [[no_unique_address]] Deleter d; T *p; };
__global__ void k(Handle<int> h) { *h.p = 1; }
void run(int *p) {
  k<<<1, 1>>>(Handle<int>{{}, p});  // finds: cuda-abi-layout
}
