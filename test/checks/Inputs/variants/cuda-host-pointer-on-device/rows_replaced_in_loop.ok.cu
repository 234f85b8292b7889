// nvcc: -std=c++17 -arch=sm_80
struct Row { float *v; };
__global__ void k(Row *rows) { rows[0].v[0] = 1; }
int main() {
  Row h[2], *d;
  h[0].v = new float[4];
  h[1].v = new float[4];
  for (Row &r : h) { float *p; cudaMalloc(&p, 16); cudaMemcpy(p, r.v, 16, cudaMemcpyHostToDevice); r.v = p; }
  cudaMalloc(&d, sizeof h);
  cudaMemcpy(d, h, sizeof h, cudaMemcpyHostToDevice);
  k<<<1, 1>>>(d);
}
