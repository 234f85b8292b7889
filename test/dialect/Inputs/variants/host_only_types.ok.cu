// nvcc: -std=c++17 -arch=sm_80 --extended-lambda
// Host code with the host's own types and assembly.
#include <x86intrin.h>
#include <cstdarg>
static_assert(sizeof(long double) == 16, "x87");
thread_local int t;
int sum(int n, ...) { va_list a; va_start(a, n); int v = va_arg(a, int); va_end(a); unsigned lo; asm volatile("rdtsc" : "=a"(lo) : : "edx"); return v + lo + __rdtsc(); }
