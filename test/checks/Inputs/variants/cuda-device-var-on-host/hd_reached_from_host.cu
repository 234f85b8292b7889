// nvcc: -std=c++17 -arch=sm_80
__constant__ float gravity;
__host__ __device__ float weight(float m) { return m * gravity; }  // finds: cuda-device-var-on-host
int main() { return weight(2); }
