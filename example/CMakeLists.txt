# A small nvcc project with three bugs that compile without a warning.
cmake_minimum_required(VERSION 3.22)
set(CMAKE_CUDA_ARCHITECTURES 75 CACHE STRING "GPU architectures")
project(histogram LANGUAGES CXX CUDA)
set(CMAKE_EXPORT_COMPILE_COMMANDS ON)

add_executable(histogram src/main.cpp src/histogram.cu src/smooth.cu)
target_include_directories(histogram PRIVATE include)
target_compile_options(histogram PRIVATE
  -std=c++20 $<$<COMPILE_LANGUAGE:CUDA>:--expt-relaxed-constexpr>)

# Where cuda-tidy is installed, `cmake --build build --target lint` runs it.
find_package(CudaTidy QUIET)
if(CudaTidy_FOUND)
  cuda_tidy_add_target(lint)
endif()
