// Finds and reads a project's headers without Clang, to plan the layers.
#pragma once

#include "driver/Dependencies.h"
#include "driver/Directives.h"
#include "nvcc/Translator.h"

namespace cudatidy {

/// Reads each header once for all the files of a run.
class Headers {
public:
  struct Header {
    Dependency::Kind Found = Dependency::Kind::Missing;
    std::string Path;
    HeaderOpening Opening;
  };

  const Header &header(StringRef Path);
  /// Its canonical path.
  StringRef folder(StringRef Path);
  ArrayRef<Directive> directives(StringRef Path);

private:
  llvm::StringMap<Header> Known;
  llvm::StringMap<std::string> Folders;
  llvm::StringMap<std::vector<Directive>> Directives;
};

/// The project's part of one command's include path.
class HeaderSearch {
public:
  HeaderSearch(const nvcc::Translation &Commands, Headers &Files);

  /// The project's header that \p Spelling names, or nothing.
  std::string find(StringRef Spelling, StringRef Beside);

  /// Every place that has been tried.
  Dependencies Lookups;

private:
  Headers &Files;
  SmallVector<StringRef> Folders;
  bool Searches = true;
};

/// One of the standard's or the toolkit's headers. Their order among themselves
/// means nothing.
struct Library {
  /// Costliest first.
  size_t Rank;
  /// Roughly what it adds to a parse, in milliseconds; 0 if too little to move
  /// it.
  unsigned Cost;
};

std::optional<Library> libraryHeader(StringRef Spelling);
ArrayRef<StringRef> commonStandardHeaders();
bool isInPrelude(StringRef Spelling);
/// Whether the directive means the same in a layer as in its file.
bool canMove(const Directive &Line);
/// The directive that includes a project's header, or else \p Spelling.
std::string includeLine(StringRef Path, StringRef Spelling);

} // namespace cudatidy
