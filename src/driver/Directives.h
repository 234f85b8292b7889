// A file's preprocessor directives, read without a preprocessor.
#pragma once

#include "Llvm.h"

namespace cudatidy {

struct Directive {
  std::string Name;
  /// What follows the name, without comments.
  std::string Rest;
  unsigned Tokens = 0;
  /// The offset in the file after it.
  unsigned End = 0;
};

/// Those before the file's first other token.
std::vector<Directive> leadingDirectives(StringRef Source);

/// With one named "using" for each using-directive that opens a library to all
/// the code after it.
std::vector<Directive> allDirectives(StringRef Source);

struct HeaderOpening {
  /// Whether a second #include of it does nothing.
  bool Guarded = false;
  /// What it includes before it does anything else, as spelled.
  Strings Includes;
};

HeaderOpening readOpening(StringRef Source);

} // namespace cudatidy
