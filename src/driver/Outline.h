// The costly library headers that a file comes to include, and what the project
// does with macros on the way to each.
#pragma once

#include "driver/Preamble.h"

namespace cudatidy {

/// What some of the project's directives do with macros, in any branch.
struct MacroUse {
  std::vector<StringRef> Changed, Tested;
};

/// Places in it are counted in stretches of directives between includes.
class Outline {
public:
  struct Include {
    /// With the conditions around it.
    std::string Text;
    unsigned Cost = 0;
    size_t Place = 0;
    /// Before this is text that it must not overtake.
    size_t Earliest = 0;
  };

  Outline(StringRef File, const nvcc::Translation &Commands, Headers &Files);

  ArrayRef<Include> libraries() const { return Libraries; }
  /// Whether a library's names can stand in for the project's, unqualified.
  bool opensLibrary() const { return OpensLibrary; }
  size_t end() const { return Stretches.size(); }
  /// A place that the file has surely reached after \p Step.
  size_t placeAfter(const Preamble::Step &Step) const;
  MacroUse between(size_t From, size_t To) const;

private:
  class Reader;

  std::vector<ArrayRef<Directive>> Stretches;
  std::vector<Include> Libraries;
  bool OpensLibrary = false;
  llvm::StringMap<size_t> AfterHeader;
  std::map<unsigned, size_t> AfterOffset;
};

} // namespace cudatidy
