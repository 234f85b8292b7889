// The table of checks.
#pragma once

#include "Llvm.h"

#include "llvm/ADT/ArrayRef.h"

namespace clang::tidy {
class ClangTidyCheck;
class ClangTidyContext;
} // namespace clang::tidy

namespace cudatidy {

struct CheckInfo {
  StringRef Name;
  std::unique_ptr<tidy::ClangTidyCheck> (*Create)(StringRef,
                                                  tidy::ClangTidyContext *);
  bool OnByDefault;
};

ArrayRef<CheckInfo> allChecks();

/// The patterns of a `Checks` list.
SmallVector<StringRef> splitPatterns(StringRef Checks);

/// Patterns that, placed after a configuration file's \p Checks, settle the
/// CUDA checks: the default ones are on, and only a pattern that starts with
/// `-cuda-` turns one off.
std::string cudaPatterns(StringRef Checks);

} // namespace cudatidy
