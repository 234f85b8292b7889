// The findings that a project has chosen to live with. docs/ci.md gives the
// format, which every later release has to read.
#pragma once

#include "driver/Finding.h"

#include <map>

namespace cudatidy {

class Baseline {
public:
  explicit Baseline(const Report &Results);
  static Expected<Baseline> read(StringRef Path);
  llvm::Error write(StringRef Path) const;

  /// Removes as many copies of each finding as are listed; returns how many.
  size_t subtractFrom(Report &Results) const;

private:
  Baseline() = default;

  /// The file, the check, and the text of the line.
  using Key = std::tuple<std::string, std::string, std::string>;
  static Key keyOf(const Report &Results, const Finding &Each);

  std::map<Key, uint64_t> Counts;
};

} // namespace cudatidy
