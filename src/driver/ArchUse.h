// Whether, and how, the project's code depends on __CUDA_ARCH__. This decides
// which passes a file needs.
#pragma once

#include "nvcc/Command.h"

#include "clang/Basic/SourceLocation.h"

#include <tuple>

namespace clang {

class Preprocessor;
} // namespace clang

namespace cudatidy {

struct ArchUse {
  /// The host's pass may differ in ways that Varying does not list.
  bool Sensitive = false;
  /// The declarations that may differ, as Varying.h writes and reads them.
  std::set<std::string, std::less<>> Varying;
  /// The project's code may differ between any two architectures.
  bool Exact = false;
  /// Otherwise only between those that compare differently with one of these.
  std::set<unsigned> Thresholds;
  /// Macros whose definition depends on the pass: those that Thresholds
  /// accounts for, and the others.
  std::set<std::string, std::less<>> Stepwise, Arbitrary;

  /// In this parse alone: the conditionals and the uses of macros that may
  /// differ, and all the project's text that the preprocessor left out.
  std::vector<SourceRange> Unsettled, Skipped;

  static auto fields(auto &U) {
    return std::tie(U.Sensitive, U.Varying, U.Exact, U.Thresholds, U.Stepwise,
                    U.Arbitrary);
  }

  /// Whether what was seen under \p Analysed is what \p Other would show.
  bool covers(nvcc::Architecture Analysed, nvcc::Architecture Other) const;
};

/// Adds to \p Use as \p PP runs.
void trackArchUse(Preprocessor &PP, ArchUse &Use);

} // namespace cudatidy
