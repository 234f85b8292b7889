find_package(GTest REQUIRED)

file(GLOB sources CONFIGURE_DEPENDS *Test.cpp)
cuda_tidy_objects(CudaTidyUnit ${sources})
add_executable(cuda-tidy-unit)
target_link_libraries(cuda-tidy-unit PRIVATE
  CudaTidyUnit ${CUDA_TIDY_CORE} CudaTidyNvcc CudaTidyDriver GTest::gmock_main StaticClang)
