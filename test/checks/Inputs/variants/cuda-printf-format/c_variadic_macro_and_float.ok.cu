// nvcc: -std=c++17 -arch=sm_80 --extended-lambda
// Promotions and a format that a constant holds.
constexpr const char *kFormat = "%5.2f %c %s %p\n";
enum E : unsigned char { X };
__global__ void k(float f, int *p) { printf(kFormat, f, 'c', "s", p); printf("%d %u\n", X, threadIdx.x); printf("50%\n"); }
