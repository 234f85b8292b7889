// Applies or exports the findings' fixes.
#pragma once

#include "driver/Finding.h"

namespace cudatidy {

struct FixCount {
  unsigned Applied = 0;
  /// They overlap one that was applied.
  unsigned Conflicting = 0;
};

/// Each fix is applied whole or not at all, and each file is replaced at once.
/// Files that cannot be changed are added to the report's failures.
FixCount applyFixes(Report &Results);

/// Writes the YAML that clang-apply-replacements and editors read.
llvm::Error exportFixes(const Report &Results, StringRef Path);

} // namespace cudatidy
