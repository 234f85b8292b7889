# Each target is built from its parser's sources, so that they are instrumented.
# Run one as `build/bin/fuzz-nvcc-command -max_total_time=20 -dict=test/fuzz/command.dict`.
function(cuda_tidy_fuzzer name)
  add_executable(${name} ${ARGN})
  target_compile_options(${name} PRIVATE
    -g -fsanitize=fuzzer,address,undefined -fno-sanitize-recover=all)
  target_link_options(${name} PRIVATE -fsanitize=fuzzer,address,undefined)
  target_link_libraries(${name} PRIVATE LLVMSupport)
endfunction()

set(nvcc ${PROJECT_SOURCE_DIR}/src/nvcc)
cuda_tidy_fuzzer(fuzz-nvcc-command CommandFuzzer.cpp
  ${nvcc}/Command.cpp ${nvcc}/Options.cpp ${nvcc}/Paths.cpp ${nvcc}/Quoting.cpp)
cuda_tidy_fuzzer(fuzz-format FormatFuzzer.cpp ${PROJECT_SOURCE_DIR}/src/analysis/Format.cpp)
