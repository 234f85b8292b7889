// nvcc: -std=c++17 -arch=sm_80
// Device code builds dependent types that have no `typename` before them.
struct Pair {
  __device__ Pair(int a = 0, int b = 0) : sum(a + b) {}
  int sum;
};
template <class T> struct Traits {
  using Type = Pair;
  using Number = T;
  struct Nested { int value; };
  __device__ static int function() { return 1; }
};

template <class T> struct Holder {
  __device__ Holder(int, Pair given) : first(given), second(Traits<T>::Type(1)) {}
  __device__ Holder() : Holder(0, Traits<T>::Type()) {}
  Pair first, second;
};

template <class T> __device__ int several() {
  Pair pair = Traits<T>::Type(1, Traits<T>::Number(2.5));
  auto inner = [] { return Traits<T>::Nested().value; };
  return pair.sum + inner() + Traits<T>::function() + sizeof(Traits<T>::Type);
}

template <class T> __device__ auto deduced() {
  struct Local { int value; };
  return Local{T::Type(3).sum};
}

template <class T> __device__ constexpr int constant() { return Traits<T>::Number(4); }

__global__ void run(int *out) {
  static_assert(constant<int>() == 4);
  *out = Holder<int>().first.sum + Holder<char>().second.sum + several<int>() + several<long>() +
         deduced<Traits<int>>().value;
}
