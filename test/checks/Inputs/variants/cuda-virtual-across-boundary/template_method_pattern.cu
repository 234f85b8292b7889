// nvcc: -std=c++17 -arch=sm_80
struct Op {
  __host__ __device__ int run() const { return step() + 1; }
  __host__ __device__ virtual int step() const { return 0; }
};
__global__ void apply(Op *op, int *out) { *out = op->run(); }
void run(int *out) {
  Op *h = new Op, *d;
  cudaMalloc(&d, sizeof(Op));
  cudaMemcpy(d, h, sizeof(Op), cudaMemcpyHostToDevice);
  apply<<<1, 1>>>(d, out);  // finds: cuda-virtual-across-boundary
}
