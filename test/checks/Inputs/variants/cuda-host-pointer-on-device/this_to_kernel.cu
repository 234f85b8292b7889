// nvcc: -std=c++17 -arch=sm_80
struct Sim { int steps; void run(); };
__global__ void step(Sim *s) { ++s->steps; }
void Sim::run() { step<<<1, 1>>>(this); }  // finds: cuda-host-pointer-on-device
int main() { Sim s{}; s.run(); }
