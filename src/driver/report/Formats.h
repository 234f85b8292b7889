// The forms that a report is printed in.
#pragma once

#include "driver/Finding.h"

namespace cudatidy {

/// Stands as the check of a file that could not be analysed.
constexpr StringRef FailureRule = "cuda-tidy-not-analysed";

void printText(const Report &Results, raw_ostream &Out);
void printJson(const Report &Results, raw_ostream &Out);
void printSarif(const Report &Results, raw_ostream &Out);
void printGitHub(const Report &Results, raw_ostream &Out);
void printGitLab(const Report &Results, raw_ostream &Out);

/// One line for each cause of failure, for standard error.
void printFailures(const Report &Results, raw_ostream &Out);

/// Reads reports that printJson wrote. Shards must make up a whole run.
llvm::Error mergeJson(ArrayRef<std::string> Paths, Report &Results);

/// \p Lost as a finding: at its first error if that is in its file, or else
/// at the top.
Finding asFinding(const Failure &Lost, const Report &Results);

} // namespace cudatidy
