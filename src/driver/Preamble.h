// The directives at the top of a file, in a form that files can share.
#pragma once

#include "driver/Headers.h"

namespace cudatidy {

struct Preamble {
  /// An #include "driver/Headers.h"
  struct Step {
    /// Means the same in any folder.
    std::string Text;
    /// How much of the file it and the steps before it stand for.
    unsigned End = 0;
  };
  std::vector<Step> Steps;
  /// The lookups of headers that Text rests on.
  Dependencies Lookups;
};

Preamble scanPreamble(StringRef Source, StringRef Directory,
                      const nvcc::Translation &Commands, Headers &Files);

} // namespace cudatidy
