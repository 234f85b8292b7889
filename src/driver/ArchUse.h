// Whether, and how, the project's code depends on __CUDA_ARCH__. This decides
// which passes a file needs.
#pragma once

#include "nvcc/Command.h"

#include "clang/Basic/SourceLocation.h"

#include <tuple>

namespace clang {
class ASTContext;
class Preprocessor;
} // namespace clang

namespace cudatidy {

struct ArchUse {
  /// What the host runs of the project's code may differ between the passes.
  bool Sensitive = false;
  /// The project's code may differ between any two architectures.
  bool Exact = false;
  /// Otherwise only between those that compare differently with one of these.
  std::set<unsigned> Thresholds;
  /// Macros whose definition depends on the pass: those that Thresholds
  /// accounts for, and the others.
  std::set<std::string, std::less<>> Stepwise, Arbitrary;

  /// Where the text may differ in this parse, until settle() has judged it.
  std::vector<SourceRange> Unsettled;

  static auto fields(auto &U) {
    return std::tie(U.Sensitive, U.Exact, U.Thresholds, U.Stepwise,
                    U.Arbitrary);
  }

  /// Sets Sensitive unless all differences are inside device functions.
  void settle(const ASTContext &Context);

  /// Whether what was seen under \p Analysed is what \p Other would show.
  bool covers(nvcc::Architecture Analysed, nvcc::Architecture Other) const;
};

/// Adds to \p Use as \p PP runs.
void trackArchUse(Preprocessor &PP, ArchUse &Use);

} // namespace cudatidy
