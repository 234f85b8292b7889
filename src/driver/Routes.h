// Orders the headers of files with one command so that they share the most. A
// library's header may come before project text that it follows in the file.
#pragma once

#include "driver/Outline.h"

namespace cudatidy {

struct Stage {
  std::string Text;
  /// How much of the file it and the stages before it stand for.
  unsigned End = 0;
  /// Some file reads it early, so its layer has to list the names in it.
  bool Early = false;
  /// What this file would have done before reading it.
  MacroUse Overtaken = {};
};

/// The preamble's steps, in their own order.
std::vector<Stage> directRoute(const Preamble &Leading);

struct Traveller {
  const Preamble *Leading;
  Outline Whole;
  /// The stages that have proved unfit to come early in this file.
  ArrayRef<std::string> StayPut;
};

/// For each file, the stages that it has in common with some other.
std::vector<std::vector<Stage>> sharedRoutes(ArrayRef<Traveller> Files);

} // namespace cudatidy
