// The directives at the top of a file, in a form that files can share.
#pragma once

#include "driver/Dependencies.h"

namespace cudatidy {

struct Preamble {
  /// An #include with the #defines before it, or a whole #if block.
  struct Step {
    /// Means the same in any folder.
    std::string Text;
    /// The offset in the file after it.
    unsigned End = 0;
  };
  std::vector<Step> Steps;
  /// The lookups beside the file that Text rests on.
  Dependencies Lookups;
};

/// With \p HasPrelude, headers that the prelude has read are no steps.
Preamble scanPreamble(StringRef Source, StringRef Directory, bool HasPrelude);

} // namespace cudatidy
