// nvcc: -std=c++17 -arch=sm_80
template <class T> struct Result { using type = void; };
template <class T> __global__ typename Result<T>::type k(T) {}
inline __global__ void header() {}
void run() { k<<<1, 1>>>(1); (header)<<<1, 1>>>(); (*header)<<<1, 1>>>(); }
