// The names in a library's header, which tell whether it may be read before
// text that it follows.
#pragma once

#include "Llvm.h"

#include <tuple>

namespace clang {
class Preprocessor;
} // namespace clang

namespace cudatidy {

class Vocabulary {
public:
  /// To call before and after \p PP reads the header.
  void watchMacros(Preprocessor &PP);
  void finish(const Preprocessor &PP);

  /// Each may say yes, rarely, for a name with the same hash.
  bool mentions(StringRef Name) const;
  bool changes(StringRef Macro) const;

  static auto fields(auto &V) { return std::tie(V.Mentioned, V.Changed); }

private:
  /// Sorted hashes.
  std::vector<uint32_t> Mentioned, Changed;
};

/// Whether the project's own text has defined or undefined \p Macro.
bool projectHasChanged(StringRef Macro, Preprocessor &PP);

} // namespace cudatidy
