// nvcc: -std=c++17 -arch=sm_80
__global__ void k() {}
struct Image { int w = 640, h = 480; };
int main() {
  Image image;
  k<<<1, dim3(image.w, image.h)>>>();  // finds: cuda-launch-config
}
