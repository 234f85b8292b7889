// nvcc: -std=c++17 -arch=sm_80
__global__ void a(float *x) { extern __shared__ float s[]; *x = s[0]; }
template <class T> __global__ void b(T *x) { extern __shared__ __align__(sizeof(T)) unsigned char raw[]; *x = *(T *)raw; }
template __global__ void b(double *);
__global__ void c(int *x) { extern volatile __shared__ int rows[][32]; *x = rows[0][0]; }
