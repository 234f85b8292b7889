file(GLOB sources CONFIGURE_DEPENDS *.cpp)
cuda_tidy_objects(CudaTidyChecks ${sources})
