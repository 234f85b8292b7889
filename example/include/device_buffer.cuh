#pragma once

#include <cstddef>
#include <vector>

/// A copy of a vector in device memory.
template <class T> struct DeviceBuffer {
  explicit DeviceBuffer(const std::vector<T> &Values) : Size(Values.size()) {
    cudaMalloc(&Data, Size * sizeof(T));
    cudaMemcpy(Data, Values.data(), Size * sizeof(T), cudaMemcpyHostToDevice);
  }
  DeviceBuffer(const DeviceBuffer &) = delete;
  ~DeviceBuffer() { cudaFree(Data); }

  T *Data = nullptr;
  std::size_t Size;
};

__device__ inline std::size_t threadIndex() {
  return std::size_t{blockIdx.x} * blockDim.x + threadIdx.x;
}
