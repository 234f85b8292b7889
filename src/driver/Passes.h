// Which passes a file still needs, and what they find together.
#pragma once

#include "driver/Frontend.h"

namespace cudatidy {

/// By index into the translation's passes.
using PassResults = std::map<size_t, ParseResult>;

/// With \p Shortcuts, a pass is left out when one that is done has seen the
/// same project code.
std::vector<size_t> nextPasses(const nvcc::Translation &Commands,
                               const PassResults &Done, bool Shortcuts);

/// The findings of each pass, and those from comparing host with device.
std::vector<Finding> combinePasses(const nvcc::Translation &Commands,
                                   const PassResults &Done);

} // namespace cudatidy
