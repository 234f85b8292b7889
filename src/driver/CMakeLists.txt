# The checks' pages go into the program, for --explain and SARIF's rule help.
file(GLOB pages CONFIGURE_DEPENDS ${PROJECT_SOURCE_DIR}/docs/checks/cuda-*.md)
set_property(DIRECTORY APPEND PROPERTY CMAKE_CONFIGURE_DEPENDS ${pages})
set(rows "")
foreach(page ${pages})
  get_filename_component(name ${page} NAME_WE)
  file(READ ${page} text)
  string(APPEND rows "{\"${name}\", R\"page(${text})page\"},\n")
endforeach()
file(WRITE ${CMAKE_CURRENT_BINARY_DIR}/Pages.new "${rows}")
configure_file(${CMAKE_CURRENT_BINARY_DIR}/Pages.new Pages.inc COPYONLY)
configure_file(Version.h.in Version.h)

cuda_tidy_objects(CudaTidyDriver
  ArchUse.cpp Baseline.cpp Cache.cpp Config.cpp Dependencies.cpp Diagnostics.cpp Directives.cpp
  Export.cpp Finding.cpp Fixes.cpp Flags.cpp Frontend.cpp Git.cpp Headers.cpp Help.cpp HostView.cpp
  Layers.cpp Linter.cpp Outline.cpp Passes.cpp Preamble.cpp Routes.cpp SkippedText.cpp
  StockAdvice.cpp Targets.cpp Varying.cpp Vocabulary.cpp Workers.cpp
  report/Annotations.cpp report/Json.cpp report/Sarif.cpp report/Text.cpp)
target_include_directories(CudaTidyDriver PUBLIC ${CMAKE_CURRENT_BINARY_DIR})

add_executable(cuda-tidy Hooks.cpp Main.cpp StockChecks.cpp)
target_link_libraries(cuda-tidy PRIVATE ${CUDA_TIDY_CORE} CudaTidyNvcc CudaTidyDriver StaticClang)
target_link_options(cuda-tidy PRIVATE
  LINKER:--wrap=_ZN5clang4Sema18CheckCompletedExprEPNS_4ExprENS_14SourceLocationEb
  LINKER:--wrap=_ZN4llvm14FoldingSetBase10InsertNodeEPNS0_4NodeEPvRKNS0_14FoldingSetInfoE)

find_program(BOLT_PROGRAM llvm-bolt HINTS ${LLVM_TOOLS_BINARY_DIR} NO_DEFAULT_PATH)
if(CUDA_TIDY_BOLT AND BOLT_PROGRAM AND CMAKE_BUILD_TYPE STREQUAL "Release")
  target_link_options(cuda-tidy PRIVATE LINKER:--emit-relocs)
  add_custom_command(TARGET cuda-tidy POST_BUILD
    COMMAND ${CMAKE_COMMAND} -DBOLT=${BOLT_PROGRAM} -DPROGRAM=$<TARGET_FILE:cuda-tidy>
            -DTRAINING=${PROJECT_SOURCE_DIR}/packaging/training
            -P ${PROJECT_SOURCE_DIR}/cmake/Bolt.cmake
    VERBATIM)
endif()
