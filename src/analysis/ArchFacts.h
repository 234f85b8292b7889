// What has to be the same in the host's pass and the device's. Each pass lists
// its facts, and the linter compares the lists.
#pragma once

#include "analysis/Unit.h"

namespace cudatidy {

constexpr StringRef ArchDivergenceName = "cuda-arch-divergence";
/// Stands in a message for the device's value.
constexpr StringRef DeviceValueMark = "<device>";

struct ArchFact {
  std::string Key;
  std::string Value;
  /// The finding if the passes disagree. Only the host's facts have one.
  SourceLocation Location;
  std::string Message;
  cudatidy::Notes Notes;
};

std::vector<ArchFact> collectArchFacts(Unit &File);

/// \p OnDevice is empty if the device's pass has no such fact.
bool factsConflict(StringRef OnHost, std::optional<StringRef> OnDevice);

} // namespace cudatidy
