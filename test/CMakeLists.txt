# `check-cuda-tidy` runs the unit tests, then lit over this folder.
find_package(Python3 REQUIRED COMPONENTS Interpreter)
find_program(LIT_PROGRAM NAMES lit llvm-lit HINTS ${LLVM_TOOLS_BINARY_DIR} REQUIRED)
configure_file(lit.site.cfg.py.in lit.site.cfg.py @ONLY)
# Tests run in this folder, where the project's own configuration must not reach.
configure_file(.clang-tidy .clang-tidy COPYONLY)

add_subdirectory(unit)
if(CUDA_TIDY_FUZZERS)
  add_subdirectory(fuzz)
endif()

set(lit ${LIT_PROGRAM} -sv ${CMAKE_CURRENT_BINARY_DIR})
add_test(NAME unit COMMAND cuda-tidy-unit)
add_test(NAME lit COMMAND ${lit})

add_custom_target(check-cuda-tidy
  COMMAND cuda-tidy-unit --gtest_brief=1
  COMMAND ${CMAKE_COMMAND} -E rm -rf ${CMAKE_CURRENT_BINARY_DIR}/cache
  COMMAND ${lit}
  USES_TERMINAL)
add_dependencies(check-cuda-tidy cuda-tidy CudaTidy)
if(TARGET cuda-clangd)
  add_dependencies(check-cuda-tidy cuda-clangd)
endif()
