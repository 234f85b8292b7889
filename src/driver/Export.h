// Shows the Clang commands that the targets get.
#pragma once

#include "driver/Targets.h"

namespace cudatidy {

/// Writes \p Directory/compile_commands.json, with an entry for each pass.
llvm::Error exportDatabase(ArrayRef<Target> Targets, StringRef Directory,
                           StringRef Original);

void showCommands(ArrayRef<Target> Targets, StringRef Database,
                  raw_ostream &Out);

} // namespace cudatidy
