# Finds LLVM 22 and names its static libraries. The programs link statically:
# they start several times faster, and run where no LLVM is installed.

find_package(LLVM 22.1 REQUIRED CONFIG HINTS /usr/lib/llvm-22 /usr/lib64/llvm22)
if(NOT EXISTS ${LLVM_INCLUDE_DIR}/clang-tidy/ClangTidyCheck.h)
  message(FATAL_ERROR "clang-tidy's headers are not in ${LLVM_INCLUDE_DIR}. "
                      "On Debian, install libclang-22-dev.")
endif()
include_directories(SYSTEM ${LLVM_INCLUDE_DIRS})
if(NOT LLVM_ENABLE_RTTI)
  add_compile_options(-fno-rtti)
endif()
set(CLANG_BUILTIN_HEADERS ${LLVM_LIBRARY_DIR}/clang/${LLVM_VERSION_MAJOR}/include)

find_package(Threads REQUIRED)
find_library(ZLIB_LIBRARY NAMES libz.a z REQUIRED)
find_library(ZSTD_LIBRARY NAMES libzstd.a zstd REQUIRED)

# The archives depend on each other in circles, so they go into one group, from
# which the linker takes what is used.
file(GLOB archives ${LLVM_LIBRARY_DIR}/libclang[A-Z]*.a ${LLVM_LIBRARY_DIR}/libLLVM[A-Z]*.a)
list(FILTER archives EXCLUDE REGEX "TidyPlugin|TidyMain|FuzzerCLI|Handle(CXX|LLVM)")
add_library(StaticClang INTERFACE)
target_link_libraries(StaticClang INTERFACE
  -Wl,--start-group ${archives} -Wl,--end-group
  ${ZLIB_LIBRARY} ${ZSTD_LIBRARY} Threads::Threads ${CMAKE_DL_LIBS})
# The cache tells one build of the linter from another by its build ID.
target_link_options(StaticClang INTERFACE
  -no-pie -static-libstdc++ -static-libgcc -Wl,--gc-sections -Wl,--build-id -Wl,--as-needed)

# clang-tidy never turns on the analyzer's solver, so Z3 stays out of the link.
target_link_options(StaticClang INTERFACE LINKER:--wrap=_ZN4llvm14CreateZ3SolverEv
  LINKER:--defsym=__wrap__ZN4llvm14CreateZ3SolverEv=_ZSt9terminatev
  LINKER:--defsym=Z3_model_to_string=_ZSt9terminatev)

find_program(LLD_PROGRAM ld.lld HINTS ${LLVM_TOOLS_BINARY_DIR} NO_DEFAULT_PATH)
if(LLD_PROGRAM)
  add_link_options(-B${LLVM_TOOLS_BINARY_DIR} -fuse-ld=lld)
endif()
