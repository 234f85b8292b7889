// What the project's git repository says.
#pragma once

#include "Llvm.h"

namespace cudatidy {

/// The top of the work tree that holds \p Directory.
std::optional<std::string> workTreeOf(StringRef Directory);

/// The files that differ from where HEAD forked from \p Ref, with uncommitted,
/// untracked and deleted ones, as canonical paths.
Expected<Strings> changedFiles(StringRef WorkTree, StringRef Ref);

} // namespace cudatidy
