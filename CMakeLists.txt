cmake_minimum_required(VERSION 3.20)
project(cuda-tidy VERSION 0.1.0 LANGUAGES C CXX)

option(CUDA_TIDY_CLANGD "Build the language server" ON)
option(CUDA_TIDY_BOLT "Lay the linter out by a profile, if llvm-bolt is installed" ON)
option(CUDA_TIDY_TESTS "Build the tests" OFF)
option(CUDA_TIDY_FUZZERS "Build the libFuzzer targets (needs Clang)" OFF)

if(NOT CMAKE_BUILD_TYPE AND NOT CMAKE_CONFIGURATION_TYPES)
  set(CMAKE_BUILD_TYPE Release CACHE STRING "Build type" FORCE)
endif()
set(CMAKE_CXX_STANDARD 20)
set(CMAKE_CXX_STANDARD_REQUIRED ON)
set(CMAKE_CXX_EXTENSIONS OFF)
set(CMAKE_CXX_SCAN_FOR_MODULES OFF)
set(CMAKE_EXPORT_COMPILE_COMMANDS ON)
set(CMAKE_RUNTIME_OUTPUT_DIRECTORY ${PROJECT_BINARY_DIR}/bin)
set(CMAKE_LIBRARY_OUTPUT_DIRECTORY ${PROJECT_BINARY_DIR}/lib)

include(cmake/Toolchain.cmake)
include(cmake/Llvm.cmake)

add_subdirectory(src/analysis)
add_subdirectory(checks)
add_subdirectory(src/nvcc)
add_subdirectory(src/driver)
if(CUDA_TIDY_CLANGD)
  add_subdirectory(src/clangd)
endif()

# The plugin takes Clang's symbols from the clang-tidy that loads it.
add_library(CudaTidy MODULE)
target_link_libraries(CudaTidy PRIVATE ${CUDA_TIDY_CORE})

include(cmake/Install.cmake)

if(CUDA_TIDY_TESTS)
  enable_testing()
  add_subdirectory(test)
endif()
