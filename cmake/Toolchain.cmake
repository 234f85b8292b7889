# Compiler settings, and the helper that declares each part of the project.

find_program(CCACHE_PROGRAM ccache)
if(CCACHE_PROGRAM AND NOT CMAKE_CXX_COMPILER_LAUNCHER)
  set(CMAKE_CXX_COMPILER_LAUNCHER ${CMAKE_COMMAND} -E env
      CCACHE_SLOPPINESS=pch_defines,time_macros,include_file_mtime,include_file_ctime
      CCACHE_BASEDIR=${PROJECT_SOURCE_DIR} ${CCACHE_PROGRAM})
endif()

string(REPLACE "-O3" "-O2" CMAKE_CXX_FLAGS_RELEASE "${CMAKE_CXX_FLAGS_RELEASE}")
add_compile_options(-Wall -Wextra -fno-exceptions -fPIC -fvisibility-inlines-hidden
                    -ffunction-sections)
if(CMAKE_CXX_COMPILER_ID MATCHES "Clang")
  # Clang reports libstdc++ 12's own stable_sort as deprecated.
  add_compile_options("SHELL:-Xclang -fno-pch-timestamp" -Wno-deprecated-declarations)
else()
  # GCC reports these inside Clang's own inlined headers.
  add_compile_options(-Wno-nonnull -Wno-maybe-uninitialized)
endif()
include_directories(${PROJECT_SOURCE_DIR}/src ${PROJECT_SOURCE_DIR})

# What the linter, the plugin and the language server all contain.
set(CUDA_TIDY_CORE CudaTidyAnalysis CudaTidyChecks CudaTidyDialect)

# An object library that shares the project's one precompiled header.
function(cuda_tidy_objects name)
  add_library(${name} OBJECT ${ARGN})
  if(name STREQUAL "CudaTidyAnalysis")
    target_precompile_headers(${name} PRIVATE ${PROJECT_SOURCE_DIR}/src/Precompiled.h)
  else()
    target_precompile_headers(${name} REUSE_FROM CudaTidyAnalysis)
  endif()
endfunction()
