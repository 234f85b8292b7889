// Which project files a source file may include, from its text alone.
// Conditionals are not evaluated, so the answer can only be too large.
#pragma once

#include "nvcc/Translator.h"

#include "llvm/ADT/StringMap.h"
#include "llvm/ADT/StringSet.h"

namespace cudatidy::nvcc {

/// Whether a file has a CUDA keyword or names the runtime's header.
bool mentionsCuda(StringRef File);

class IncludeScanner {
public:
  struct Closure {
    /// Canonical paths, the source file's own among them.
    llvm::StringSet<> Files;
    /// An `#include MACRO` was met, so Files may lack some.
    bool Open = false;
  };

  /// Headers under the toolkit of \p Commands are left out.
  Closure closure(StringRef File, const Translation &Commands);

private:
  /// Each `"name` or `<name`, and an empty string for a computed include.
  const Strings &directives(StringRef File);
  /// The canonical path of a file, or nothing if it does not exist.
  StringRef resolve(const std::string &Path);

  llvm::StringMap<Strings> Directives;
  llvm::StringMap<std::string> Resolved;
};

} // namespace cudatidy::nvcc
