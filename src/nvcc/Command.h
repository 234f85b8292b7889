// Reads an nvcc command line. Nothing here looks at the machine, except through
// the file reader that the caller gives.
#pragma once

#include "nvcc/Quoting.h"

#include "llvm/ADT/STLFunctionalExtras.h"

#include <set>

namespace cudatidy::nvcc {

struct Architecture {
  unsigned Number = 0; ///< 90 for sm_90.
  char Suffix = 0;     ///< 'a' or 'f', or none.

  /// Reads `sm_90a` or `compute_80`.
  static std::optional<Architecture> parse(StringRef Name);
  std::string name() const;
  auto operator<=>(const Architecture &) const = default;
};

struct Command {
  /// The flags that change how the source is read, in Clang's spelling.
  Strings Flags;
  std::set<Architecture> Architectures;
  /// `all`, `all-major` or `native`, which the toolkit has to resolve.
  std::string ArchitectureSet;
  std::string Language;
  std::string Standard;
  std::string HostCompiler;
  std::string TargetDirectory;
  std::string CudaPath;
  bool Relocatable = false;
  bool DeviceOnly = false;
};

using FileReader = llvm::function_ref<Expected<std::string>(StringRef Path)>;

/// Whether an argument is one that nvcc knows and Clang does not.
bool isNvccOnly(StringRef Argument);

/// \p Arguments excludes the program. Relative paths start at \p Directory.
Expected<Command> parseCommand(ArrayRef<std::string> Arguments,
                               StringRef Directory, FileReader Read);

} // namespace cudatidy::nvcc
