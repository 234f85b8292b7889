// nvcc: -std=c++17 -arch=sm_80
struct Particle { float x, y; };
__global__ void k(Particle *p, float Particle::*field) { p->*field = 0; }
void run(Particle *p) {
  k<<<1, 1>>>(p, &Particle::y);  // finds: cuda-abi-layout
}
