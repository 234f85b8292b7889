#include "common.cuh"

#include <thrust/device_vector.h>
#include <thrust/sort.h>
#include <thrust/transform_reduce.h>

struct Mass {
  __host__ __device__ float operator()(const Particle<float> &p) const {
    return p.mass * Unroll;
  }
};

float weigh(thrust::device_vector<Particle<float>> &all) {
  thrust::sort(all.begin(), all.end());
  return thrust::transform_reduce(all.begin(), all.end(), Mass(), 0.0F,
                                  thrust::plus<float>());
}
