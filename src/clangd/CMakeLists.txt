file(GLOB clangd_archives ${LLVM_LIBRARY_DIR}/libclangd[A-Z]*.a)
list(FILTER clangd_archives EXCLUDE REGEX "Remote|Proto")
if(NOT clangd_archives)
  message(WARNING "This LLVM has no static clangd libraries, so cuda-clangd is not built.")
  return()
endif()

cuda_tidy_objects(CudaTidyServer Commands.cpp Context.cpp Hooks.cpp Main.cpp RemoteIndex.cpp)
add_executable(cuda-clangd ${PROJECT_SOURCE_DIR}/src/driver/StockChecks.cpp)
target_link_libraries(cuda-clangd PRIVATE
  CudaTidyServer ${CUDA_TIDY_CORE} CudaTidyNvcc
  -Wl,--whole-archive ${LLVM_LIBRARY_DIR}/libclangDaemonTweaks.a -Wl,--no-whole-archive
  ${LLVM_LIBRARY_DIR}/libclangdMain.a ${LLVM_LIBRARY_DIR}/libclangDaemon.a ${clangd_archives}
  StaticClang)

# clangd installs no headers and has no extension points; Hooks.cpp stands
# between it and these five of its functions.
target_link_options(cuda-clangd PRIVATE
  LINKER:--wrap=_ZNK5clang6clangd14CommandManglerclERNS_7tooling14CompileCommandEN4llvm9StringRefE
  LINKER:--wrap=_ZN5clang6clangd15isFastTidyCheckEN4llvm9StringRefE
  LINKER:--wrap=_ZN5clang6clangd15hasReservedNameERKNS_4DeclE
  LINKER:--wrap=_ZN5clang6clangd6toJSONERKNS0_24PublishDiagnosticsParamsE
  LINKER:--wrap=_ZN5clang6clangd21getTidyOptionsForFileEN4llvm12function_refIFvRNS_4tidy16ClangTidyOptionsENS1_9StringRefEEEES6_)
