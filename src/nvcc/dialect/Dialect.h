// The parts of nvcc's dialect that no header can give Clang. They hook into
// every frontend that this library is linked or loaded into, and act only on
// commands that the translator wrote.
#pragma once

#include "Llvm.h"

#include "clang/Basic/LangOptions.h"

namespace clang {
class Preprocessor;
class Sema;
class TagDecl;
} // namespace clang

namespace cudatidy::nvcc {

/// No real build combines these two.
inline bool isNvccDialect(const LangOptions &Options) {
  return Options.CUDA && !Options.HIP && Options.HIPStdPar;
}

/// Makes the preprocessor accept what nvcc's does.
void adaptPreprocessor(Preprocessor &PP);

/// Call once the parser has installed its pragma handlers.
void ignoreLoopPragmas(Preprocessor &PP);

/// Rewrites `k << <a, b>> >(` as `k <<< a, b>>> (`, moving no other character.
/// Returns whether anything changed.
bool joinLaunchBrackets(std::string &Text);

/// Replaces Clang's device builtins with nvcc's.
void adaptBuiltins(Sema &S);

/// Answers the prelude's extended-lambda traits as they are instantiated.
void answerLambdaTrait(TagDecl &Definition);

} // namespace cudatidy::nvcc
