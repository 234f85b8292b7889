// nvcc: -std=c++17 -arch=sm_80
#pragma nv_diagnostic push
#pragma nv_diag_suppress 177, declared_but_not_referenced
#pragma hd_warning_disable
template <class F> __host__ __device__ void call(F f) { int unused; f(); }
#pragma nv_diagnostic pop
void run() { call([] {}); }
