#include "device_buffer.cuh"
#include "histogram.h"

#include <cstdio>

__device__ unsigned Bins[BinCount];

__global__ void count(const float *Values, std::size_t Size) {
  const std::size_t Index = threadIndex();
  if (Index >= Size)
    return;
  const int Bin = static_cast<int>(Values[Index] * BinCount);
  if (Bin >= 0 && Bin < BinCount)
    atomicAdd(&Bins[Bin], 1U);
  else
    printf("value %zu is out of range: %f\n", Index, Values[Index]);
}

std::vector<unsigned> histogram(const std::vector<float> &Values) {
  const DeviceBuffer<float> Input(Values);
  count<<<(Input.Size + 255) / 256, 256>>>(Input.Data, Input.Size);
  std::vector<unsigned> Result(BinCount);
  cudaMemcpy(Result.data(), Bins, sizeof(Bins), cudaMemcpyDeviceToHost);
  return Result;
}
