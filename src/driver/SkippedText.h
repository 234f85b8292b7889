// What the declarations in a branch that the preprocessor skipped would add, as
// far as their tokens tell.
#pragma once

#include "Llvm.h"

#include "clang/Basic/SourceLocation.h"

namespace clang {
class Preprocessor;
} // namespace clang

namespace cudatidy {

/// The names that \p Text declares, if it holds nothing but device functions,
/// templates, aliases and constants: those do nothing until they are named.
std::optional<Strings> dormantDeclarations(SourceRange Text,
                                           const Preprocessor &PP);

} // namespace cudatidy
