// nvcc: -std=c++17 -arch=sm_80
__global__ void count(int *hits) { atomicAdd(hits, 1); }
int main() {
  int hits = 0;
  count<<<4, 32>>>(&hits);  // finds: cuda-host-pointer-on-device
  return hits;
}
