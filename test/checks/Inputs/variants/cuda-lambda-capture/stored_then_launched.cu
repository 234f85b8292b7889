// nvcc: -std=c++17 -arch=sm_80 --extended-lambda
template <class F> __global__ void each(F f) { f(threadIdx.x); }
struct Options { float scale; };
void run(float *x) {
  Options options{2};
  const Options *o = &options;
  auto body = [=] __host__ __device__(int i) { x[i] *= o->scale; };  // finds: cuda-lambda-capture
  each<<<1, 32>>>(body);
}
