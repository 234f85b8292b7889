cuda_tidy_objects(CudaTidyNvcc
  Command.cpp Database.cpp HostCompiler.cpp Includes.cpp Options.cpp Paths.cpp Quoting.cpp
  Toolkit.cpp Translator.cpp)
cuda_tidy_objects(CudaTidyDialect
  dialect/Attributes.cpp dialect/Builtins.cpp dialect/Frontend.cpp dialect/Lexical.cpp
  dialect/Templates.cpp)

# The programs find these beside themselves, in the build tree as when installed.
set(resources ${PROJECT_BINARY_DIR}/lib/cuda-tidy)
configure_file(dialect/prelude.h ${resources}/prelude.h COPYONLY)
file(CREATE_LINK ${CLANG_BUILTIN_HEADERS} ${resources}/include SYMBOLIC)
