// nvcc: -std=c++17 -arch=sm_80 --extended-lambda
// Device code compares a pointer with zero, and drops a literal's const.
__global__ void k(int *o) { char *s = "abc"; if (o > 0) *o = s[0]; }
