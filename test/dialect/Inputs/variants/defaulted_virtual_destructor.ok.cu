// nvcc: -std=c++17 -arch=sm_80
struct Base { __host__ __device__ virtual int f() { return 0; } __host__ __device__ virtual ~Base() = default; };
struct Derived : Base { __host__ __device__ int f() override { return 1; } };
__global__ void k(int *x) { Base *b = new Derived; *x = b->f(); delete b; }
