// Finds the headers of a CUDA toolkit.
#pragma once

#include "nvcc/Command.h"

namespace cudatidy::nvcc {

struct Toolkit {
  std::string Root;
  std::string FoundBy;
  /// The first holds cuda_runtime.h.
  Strings IncludeDirectories;
  unsigned Major = 0;
  unsigned Minor = 0;
  unsigned Build = 0;

  /// What nvcc compiles for when \p Set is `all`, `all-major` or unnamed.
  std::set<Architecture> architectures(StringRef Set) const;
};

struct ToolkitHints {
  std::string Override;        ///< --cuda-path
  std::string Nvcc;            ///< The path of the command's nvcc.
  std::string TargetDirectory; ///< -target-dir
  auto operator<=>(const ToolkitHints &) const = default;
};

/// Folders that may hold a toolkit, best first, each with how it was found.
std::vector<std::pair<std::string, std::string>> usualPlaces();

Expected<Toolkit> findToolkit(const ToolkitHints &Hints);

} // namespace cudatidy::nvcc
