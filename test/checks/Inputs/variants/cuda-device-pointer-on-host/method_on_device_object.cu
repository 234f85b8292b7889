// nvcc: -std=c++17 -arch=sm_80 --extended-lambda
// A host method runs on an object in device memory.
struct C { int n; void set(int v) { n = v; } };  // finds: cuda-device-pointer-on-host
void run() { C *c; cudaMalloc(&c, sizeof(C)); c->set(1); }
