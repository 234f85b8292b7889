// Many headers compile only after what their includer has declared. An editor
// opens them alone, so that text has to be read first.
#pragma once

#include "nvcc/Includes.h"

namespace cudatidy {

/// The text that precedes \p Header when \p Source is compiled, from each file
/// on the way to it. Empty if the way is not certain.
std::string textBefore(StringRef Header, StringRef Source,
                       const nvcc::Translation &Commands);

} // namespace cudatidy
