// nvcc: -std=c++17 -arch=sm_80
struct Params { float dt; int steps; };
__constant__ Params params;
void configure() {
  params.dt = 0.1f;  // finds: cuda-device-var-on-host
}
