// Gives clangd a Clang command for each file of an nvcc project.
#pragma once

#include "Llvm.h"

#include "clang/Tooling/CompilationDatabase.h"

namespace cudatidy {

/// Replaces \p Command, which clangd found or guessed for \p File, if the file
/// is CUDA. Thread-safe.
void translateForEditor(tooling::CompileCommand &Command, StringRef File);

} // namespace cudatidy
