// The checks' pages under docs/checks, as built into the program.
#pragma once

#include "Llvm.h"

namespace cudatidy {

/// In Markdown; empty for a check that is not ours.
StringRef checkPage(StringRef Check);

/// The page's first paragraph, on one line.
std::string checkSummary(StringRef Check);

} // namespace cudatidy
