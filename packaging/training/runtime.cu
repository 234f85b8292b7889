#include "common.cuh"

#include <cuda/std/tuple>

template <int Size, class T> T sum(const std::vector<T> &values) {
  T *in = nullptr, *out = nullptr, result = 0;
  CHECK(cudaMalloc(&in, values.size() * sizeof(T)));
  CHECK(cudaMalloc(&out, sizeof(T)));
  CHECK(cudaMemcpy(in, values.data(), values.size() * sizeof(T),
                   cudaMemcpyHostToDevice));
  total<Size><<<values.size() / Size, Size>>>(in, out, values.size());
  CHECK(cudaMemcpy(&result, out, sizeof(T), cudaMemcpyDeviceToHost));
  CHECK(cudaFree(in));
  if constexpr (Size > 32)
    result += sum<Size / 2>(values);
  return result;
}

template <class... T> constexpr auto doubled(cuda::std::tuple<T...> parts) {
  if constexpr (sizeof...(T) < 24)
    return doubled(cuda::std::tuple_cat(parts, parts));
  else
    return parts;
}

int main() {
  std::map<std::string, std::vector<Particle<float>>> named;
  std::stable_sort(named["a"].begin(), named["a"].end());
  std::cout << sum<1024>(std::vector<float>(4096)) << sum<512>(std::vector<int>(512))
            << cuda::std::get<7>(doubled(cuda::std::tuple(1, 2.0, 'c')));
}
