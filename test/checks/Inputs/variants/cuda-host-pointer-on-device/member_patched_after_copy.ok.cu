// nvcc: -std=c++17 -arch=sm_80
struct Matrix { int n; float *data; };
__global__ void zero(Matrix *m) { m->data[threadIdx.x] = 0; }
int main() {
  Matrix h{32, new float[32]}, *d;
  float *data;
  cudaMalloc(&d, sizeof h);
  cudaMalloc(&data, 128);
  cudaMemcpy(d, &h, sizeof h, cudaMemcpyHostToDevice);
  cudaMemcpy(&d->data, &data, sizeof data, cudaMemcpyHostToDevice);
  zero<<<1, 32>>>(d);
}
