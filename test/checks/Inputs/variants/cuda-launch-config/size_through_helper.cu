// nvcc: -std=c++17 -arch=sm_80
__global__ void k(int n) {}
void launch(int n) { k<<<1, n>>>(n); }  // finds: cuda-launch-config
int main() { launch(4096); }
