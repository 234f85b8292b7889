// nvcc: -std=c++17 -arch=sm_80
struct Config { int width; float scale; };
constexpr Config Settings{4, 0.5f};
__global__ void k(float *x) { x[Settings.width] = Settings.scale + sizeof(Settings); }
