#include "device_buffer.cuh"
#include "histogram.h"

#include <algorithm>

__global__ void average(const float *In, float *Out, std::size_t Size) {
  const std::size_t Index = threadIndex();
  if (Index + 3 > Size)
    return;
  float Window[3] = {};
  std::copy(In + Index, In + Index + 3, Window);
  Out[Index] = (Window[0] + Window[1] + Window[2]) / 3;
}

std::vector<float> smooth(const std::vector<float> &Values) {
  const DeviceBuffer<float> Input(Values);
  const DeviceBuffer<float> Output(Values);
  average<<<(Input.Size + 255) / 256, 256>>>(Input.Data, Output.Data,
                                             Input.Size);
  std::vector<float> Result(Output.Size);
  cudaMemcpy(Result.data(), Output.Data, Output.Size * sizeof(float),
             cudaMemcpyDeviceToHost);
  return Result;
}
