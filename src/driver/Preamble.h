// The directives at the top of a file, in a form that files can share.
#pragma once

#include "driver/Dependencies.h"
#include "driver/Directives.h"
#include "nvcc/Translator.h"

namespace cudatidy {

struct Preamble {
  /// An #include with the #defines before it, or a whole #if block.
  struct Step {
    /// Means the same in any folder.
    std::string Text;
    /// How much of the file it and the steps before it stand for.
    unsigned End = 0;
  };
  std::vector<Step> Steps;
  /// The lookups of headers that Text rests on.
  Dependencies Lookups;
};

/// Reads each header once for all the files that it scans.
class PreambleScanner {
public:
  struct Header {
    Dependency::Kind Found = Dependency::Kind::Missing;
    std::string Path;
    HeaderOpening Opening;
  };

  Preamble scan(StringRef Source, StringRef Directory,
                const nvcc::Translation &Commands);
  const Header &header(StringRef Path);
  /// Its canonical path.
  StringRef folder(StringRef Path);

private:
  llvm::StringMap<Header> Headers;
  llvm::StringMap<std::string> Folders;
};

} // namespace cudatidy
