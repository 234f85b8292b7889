// nvcc: -std=c++17 -arch=sm_80
#include <cmath>
inline float2 operator+(float2 a, float2 b) { return {a.x + b.x, a.y + b.y}; }
float inverse(float x) { return rsqrtf(x) + sinpif(x) + normcdff(x) + erfinvf(x); }
unsigned smaller(unsigned a, int b) { return umin(a, 3u) + min(a, b) + llmax(1, 2); }
