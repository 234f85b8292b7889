// nvcc: -std=c++17 -arch=sm_80 --extended-lambda
template <class F> __global__ void each(F f) { f(threadIdx.x); }
template <bool Gpu, class F> void forAll(F f) { if (Gpu) each<<<1, 4>>>(f); else for (int i = 0; i < 4; ++i) f(i); }
int main() {
  int table[4], *p = table;
  forAll<false>([=] __host__ __device__(int i) { p[i] = i; });
}
