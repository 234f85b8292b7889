// nvcc: -std=c++17 -arch=sm_80
struct List { int *items; };
__global__ void touch(List *l) { l->items[0] = 1; }
int main() {
  List *l;
  cudaMallocManaged(&l, sizeof(List));
  l->items = new int[8];
  touch<<<1, 1>>>(l);  // finds: cuda-host-pointer-on-device
}
